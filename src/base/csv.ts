import { createRequire } from "node:module";

// `import` would scan the library's whole source for export names, which slows every command.
const Papa: typeof import("papaparse") = createRequire(import.meta.url)("papaparse");

export type CsvRow = readonly (string | number)[];

/** Text that a spreadsheet would run as a formula. A plain negative number is not one. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;
const ROWS_PER_CHUNK = 4096;

/** CSV lines, each ending in a newline. Text that looks like a formula gains a leading apostrophe. */
export function toCsv(rows: readonly CsvRow[]): string {
  if (rows.length === 0) return "";
  return `${Papa.unparse([...rows], { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

/** A table of any length in pieces, which `writeFile` accepts as they are. */
export function* csvChunks(
  header: CsvRow,
  rowCount: number,
  rowAt: (index: number) => CsvRow,
): Generator<string> {
  yield toCsv([header]);
  for (let first = 0; first < rowCount; first += ROWS_PER_CHUNK) {
    const length = Math.min(ROWS_PER_CHUNK, rowCount - first);
    yield toCsv(Array.from({ length }, (_, offset) => rowAt(first + offset)));
  }
}
