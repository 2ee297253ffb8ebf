import { colorOf } from "../kit/chart.js";
import { type Child, element, section, swatch, table } from "../kit/elements.js";
import { formatNumber, formatPercent } from "../kit/format.js";
import type { AgentSummary, Estimate } from "../report-data.js";

type Column = readonly [heading: string, cell: (agent: AgentSummary, index: number) => Child];

const COLUMNS: readonly Column[] = [
  ["Agent", ({ name }, index) => swatch(name, colorOf(index))],
  ["Seeds", ({ seeds, unfinished }) => withNote(String(seeds), unfinished > 0 && `${unfinished} unfinished`)],
  ["Final greedy return", ({ final, seeds }) => final && withInterval(final.greedyReturn, seeds)],
  ["Worst to best seed", ({ final, seeds }) => final && seeds > 1 && range(final.worst, final.best)],
  ["Ended before the time limit", ({ final }) => final && formatPercent(final.terminationRate)],
  ["Late training return", ({ lateTrainingReturn: late, seeds }) => late && withInterval(late, seeds)],
  [
    "Steps",
    ({ trainingSteps, walkSteps }) =>
      withNote(formatNumber(trainingSteps), walkSteps > 0 && `+ ${formatNumber(walkSteps)} of walks`),
  ],
  ["Seconds", ({ seconds, backends }) => withNote(formatNumber(seconds), backends.join(", "))],
];

export function summarySection(agents: readonly AgentSummary[]): HTMLElement {
  const shown = COLUMNS.filter(([, cell]) => agents.some(cell));
  const rows = agents.map((agent, index) => shown.map(([, cell]) => cell(agent, index) || "–"));
  const means = agents.some(({ seeds }) => seeds > 1)
    ? "Means over seeds, with 95% bootstrap intervals. "
    : "";
  const caption = `${means}Late training is the last tenth of the episodes, exploration included.`;
  return section(
    "Summary",
    element("p", "", caption),
    element(
      "div",
      "card",
      table(
        shown.map(([heading]) => heading),
        rows,
      ),
    ),
  );
}

/** One more digit than elsewhere, since returns are held against thresholds such as -110. */
function formatReturn(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 4 }).replace("-", "−");
}

function range(low: number, high: number): string {
  return `${formatReturn(low)} to ${formatReturn(high)}`;
}

function withInterval({ mean, low, high }: Estimate, seeds: number): Child {
  return withNote(formatReturn(mean), seeds > 1 && range(low, high));
}

function withNote(value: string, note: string | false): Child {
  return element("span", "", value, note && element("small", "", note));
}
