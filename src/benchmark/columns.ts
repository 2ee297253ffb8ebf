import type { BenchmarkRow } from "./results.js";

export type NumberFormat = (value: number) => string;

/** The table that the terminal and the page both show. The first `TEXT_COLUMNS` hold words. */
export function resultTable(rows: readonly BenchmarkRow[], format: NumberFormat): string[][] {
  const milliseconds = (seconds: number): string => format(Math.round(seconds * 10_000) / 10);
  const columns: Record<string, (row: BenchmarkRow) => string> = {
    Graph: (row) => row.graph,
    Method: (row) => row.method,
    Vertices: (row) => format(row.vertexCount),
    Edges: (row) => format(row.edgeCount),
    Parts: (row) => format(row.parts),
    "Read ms": (row) => milliseconds(row.seconds.read),
    Coarsen: (row) => milliseconds(row.seconds.coarsen),
    Bisect: (row) => milliseconds(row.seconds.bisect),
    Refine: (row) => milliseconds(row.seconds.refine),
    "Partition ms": (row) => milliseconds(row.seconds.partition),
    "Peak MB": (row) => format(row.peakMemoryBytes / 1e6),
    Cut: (row) => format(row.edgeCut),
    "Norm. cut": (row) => format(row.normalizedCut),
    Balance: (row) => row.imbalance.toFixed(3),
  };
  return [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))];
}

export const TEXT_COLUMNS = 2;

export const MEMORY_NOTE =
  "Peak memory is the whole process, Node included; for METIS it is only the heap that gpmetis reports.";
