import * as Plot from "@observablehq/plot";
import { chart, colorOf } from "../kit/chart.js";
import { type Child, card, columns } from "../kit/elements.js";
import { counted, formatPercent } from "../kit/format.js";
import type { GoalRates } from "../report-data.js";

const BARS = [
  {
    rate: "successRate",
    heading: "Success by goal",
    caption: "How often a chosen goal was reached in training.",
  },
  { rate: "choiceRate", heading: "Choices in training", caption: "Each goal's share of the choices." },
  {
    rate: "greedyChoiceRate",
    heading: "Choices in greedy play",
    caption: "The same, in the last evaluation.",
  },
] as const;

export function goalCards(goals: readonly GoalRates[]): HTMLElement {
  const cards = BARS.map(
    ({ rate, heading, caption }): Child =>
      goals.some((goal) => goal[rate] !== undefined) && card(heading, caption, bars(goals, rate)),
  );
  return columns(...cards);
}

function bars(goals: readonly GoalRates[], rate: (typeof BARS)[number]["rate"]): HTMLElement {
  const names = goals.map(({ name }) => name);
  const last = goals.length - 1;
  const fill = goals.map((_, goal) => (goal === last ? "#1b2330" : colorOf(goal)));
  const title = (goal: GoalRates): string =>
    `goal ${goal.name}: ${formatPercent(goal[rate] ?? 0)}\nchosen ${counted(goal.chosen, "time")} in training`;
  return chart((width) => {
    const every = Math.ceil((28 * goals.length) / width);
    const ticks = names.filter(
      (_, goal) => goal === last || (goal % every === 0 && goal + Math.max(every, goals.length / 6) <= last),
    );
    return {
      height: 220,
      marginRight: 10,
      x: { label: "goal", type: "band", domain: names, ticks, tickSize: 0 },
      y: {
        label: null,
        grid: true,
        nice: true,
        ticks: 4,
        tickFormat: "%",
        domain: rate === "successRate" ? [0, 1] : undefined,
      },
      marks: [Plot.barY(goals, { x: "name", y: rate, fill, title, tip: true }), Plot.ruleY([0])],
    };
  });
}
