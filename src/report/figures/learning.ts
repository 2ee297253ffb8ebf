import * as Plot from "@observablehq/plot";
import { chart, colorOf } from "../kit/chart.js";
import { type Child, card, columns, element, legend, section } from "../kit/elements.js";
import { counted, formatCompact, formatNumber } from "../kit/format.js";
import type { AgentSummary, CurvePoint } from "../report-data.js";

interface Curves {
  readonly key: "evaluation" | "training" | "coverage";
  readonly heading: string;
  readonly caption: string;
  readonly x: "total steps" | "episode";
  readonly y: string;
}

const CURVES: readonly Curves[] = [
  {
    key: "evaluation",
    heading: "Evaluation",
    caption: "Greedy play, against every step taken.",
    x: "total steps",
    y: "mean return",
  },
  {
    key: "training",
    heading: "Training return",
    caption: "Exploration included (the paper's Figure 3).",
    x: "episode",
    y: "mean return",
  },
  {
    key: "coverage",
    heading: "Coverage",
    caption: "Cells reached, on one grid for all runs.",
    x: "total steps",
    y: "cells visited",
  },
];

type AgentPoint = CurvePoint & { readonly agent: string; readonly color: string };

export function learningSection(agents: readonly AgentSummary[]): HTMLElement {
  const entries = agents.map(({ name }, index) => ({ name, color: colorOf(index) }));
  const hasBands = agents.some(({ seeds }) => seeds > 1);
  const note = hasBands && element("p", "", "Means over seeds. Bands are 95% bootstrap intervals.");
  const cards = CURVES.map(
    (curves): Child =>
      agents.some((agent) => agent[curves.key].length > 0) &&
      card(curves.heading, curves.caption, agents.length > 1 && legend(entries), curveChart(agents, curves)),
  );
  // Several agents' bands need the room.
  return agents.length > 1
    ? section("Learning", note, cards[0], columns(...cards.slice(1)))
    : section("Learning", note, columns(...cards));
}

function curveChart(agents: readonly AgentSummary[], { key, x, y }: Curves): HTMLElement {
  const points = agents.flatMap((agent, index) =>
    agent[key].map((point): AgentPoint => ({ ...point, agent: agent.name, color: colorOf(index) })),
  );
  const lonePoints = points.filter((point) =>
    agents.some((agent) => agent.name === point.agent && agent[key].length === 1),
  );
  // Drawn last to first, so that the first agent lies on top.
  const layered = points.toReversed();
  return chart((width) => ({
    x: { label: x, zero: true, ticks: width / 80, tickFormat: formatCompact },
    y: { label: y, grid: true, nice: true, zero: key === "coverage", tickFormat: formatCompact },
    color: { type: "identity" },
    marks: [
      x === "total steps" ? walkMarks(agents) : [],
      Plot.areaY(layered, {
        x: "x",
        y1: "low",
        y2: "high",
        z: "agent",
        fill: "color",
        fillOpacity: agents.length > 2 ? 0.1 : 0.18,
      }),
      Plot.line(layered, { x: "x", y: "mean", z: "agent", stroke: "color", strokeWidth: 2 }),
      Plot.dot(lonePoints, { x: "x", y: "mean", fill: "color", r: 4 }),
      Plot.tip(points, Plot.pointer({ x: "x", y: "mean", title: (point: AgentPoint) => describe(point, x) })),
    ],
  }));
}

function walkMarks(agents: readonly AgentSummary[]): Plot.Markish {
  return agents.map(({ walkSteps }, index) => {
    if (walkSteps === 0) return [];
    const isFirst = agents.findIndex((agent) => agent.walkSteps > 0) === index;
    return [
      Plot.rect([walkSteps], { x1: 0, x2: walkSteps, fill: colorOf(index), fillOpacity: 0.08 }),
      Plot.text(isFirst ? ["random walks"] : [], {
        x: walkSteps / 2,
        frameAnchor: "top",
        textAnchor: "end",
        dy: 6,
        lineAnchor: "middle",
        rotate: -90,
        fillOpacity: 0.7,
      }),
    ];
  });
}

function describe({ agent, x, mean, low, high, seeds }: AgentPoint, unit: string): string {
  const interval =
    seeds > 1 ? ` (${formatNumber(low)} to ${formatNumber(high)}, ${counted(seeds, "seed")})` : "";
  return `${agent}\n${unit} ${formatNumber(x)}\n${formatNumber(mean)}${interval}`;
}
