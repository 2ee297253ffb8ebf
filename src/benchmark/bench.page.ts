import * as Plot from "@observablehq/plot";
import { chart, colorOf } from "../report/kit/chart.js";
import {
  card,
  columns,
  element,
  legend,
  pageData,
  section,
  showPage,
  table,
} from "../report/kit/elements.js";
import { counted, formatCompact, formatNumber } from "../report/kit/format.js";
import { MEMORY_NOTE, resultTable } from "./columns.js";
import type { BenchmarkResults, BenchmarkRow } from "./results.js";

interface Measure {
  readonly title: string;
  readonly caption: string;
  readonly unit: string;
  readonly of: (row: BenchmarkRow) => number;
}

const MEASURES: readonly Measure[] = [
  {
    title: "Time",
    caption: "Partitioning alone, without reading the file.",
    unit: "Milliseconds",
    of: (row) => 1000 * row.seconds.partition,
  },
  { title: "Peak memory", caption: MEMORY_NOTE, unit: "MB", of: (row) => row.peakMemoryBytes / 1e6 },
  {
    title: "Edge cut",
    caption: "The weight of the edges between parts. Lower is better.",
    unit: "Cut",
    of: (row) => row.edgeCut,
  },
  {
    title: "Normalized cut",
    caption: "Each part's cut over its degrees, summed. Lower is better.",
    unit: "Normalized cut",
    of: (row) => row.normalizedCut,
  },
];
const PHASES = ["coarsen", "bisect", "refine"] as const;
const PHASE_COLORS = ["#27407f", "#9ccbf2", "#667085"];

const results = await pageData<BenchmarkResults>();
const methods = [...new Set(results.rows.map((row) => row.method))];

function scalingCard(rows: readonly BenchmarkRow[], { title, caption, unit, of }: Measure): HTMLElement {
  // A logarithmic axis has no place for zero.
  const points = rows
    .filter((row) => of(row) > 0 && row.edgeCount > 0)
    .toSorted((a, b) => a.edgeCount - b.edgeCount);
  const color = (row: BenchmarkRow): string => colorOf(methods.indexOf(row.method));
  const position = { x: "edgeCount", y: of };
  const plot = chart((width) => ({
    marginLeft: 60,
    x: { type: "log", label: "Edges", ticks: width / 110, nice: true, grid: true },
    y: { type: "log", label: unit, ticks: 5, tickFormat: ",~r", nice: true, grid: true },
    color: { type: "identity" },
    marks: [
      results.isGenerated ? Plot.line(points, { ...position, z: "method", stroke: color }) : null,
      Plot.dot(points, {
        ...position,
        fill: color,
        r: 4,
        tip: true,
        title: (row) => `${row.graph}, ${row.method}: ${formatNumber(of(row))}`,
      }),
    ],
  }));
  return card(title, caption, legend(methods.map((name, index) => ({ name, color: colorOf(index) }))), plot);
}

function phasesCard(rows: readonly BenchmarkRow[]): HTMLElement {
  const largest = rows.reduce((best, row) => (row.edgeCount > best.edgeCount ? row : best));
  const runs = rows.filter((row) => row.graph === largest.graph);
  const bars = runs.flatMap(({ method, seconds }) =>
    PHASES.map((phase, index) => ({
      method,
      milliseconds: 1000 * seconds[phase],
      color: PHASE_COLORS[index],
    })),
  );
  const plot = chart(() => ({
    height: 70 + 34 * runs.length,
    marginLeft: 100,
    x: { label: "Milliseconds", tickFormat: formatCompact, ticks: 5, grid: true },
    y: { label: null, domain: runs.map((row) => row.method) },
    color: { type: "identity" },
    marks: [Plot.barX(bars, { x: "milliseconds", y: "method", fill: "color" })],
  }));
  const key = legend(PHASES.map((name, index) => ({ name, color: PHASE_COLORS[index] })));
  return card("Time by phase", `On the largest graph, ${largest.graph}.`, key, plot);
}

function partsSection(parts: number): HTMLElement {
  const rows = results.rows.filter((row) => row.parts === parts);
  const [headings, ...cells] = resultTable(rows, formatNumber);
  const cards = MEASURES.map((measure) => scalingCard(rows, measure));
  return section(
    counted(parts, "part"),
    columns(...cards.slice(0, 2)),
    columns(...cards.slice(2)),
    phasesCard(rows),
    card("Every run", "Balance is the heaviest part over the mean.", table(headings, cells)),
  );
}

const { machine, threads, repeats, seed, failures } = results;
showPage(
  "Partitioning benchmark",
  `${machine}; ${counted(threads, "thread")}, seed ${seed}, fastest of ${counted(repeats, "run")}`,
  ...[...new Set(results.rows.map((row) => row.parts))].map(partsSection),
  failures.length > 0 &&
    section(
      "Runs that failed",
      ...failures.map(({ run, message }) => element("p", "", `${run}: ${message}`)),
    ),
);
