import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { printHeader, printRow } from "./table.js";

export const shdqn: string = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function printTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  printHeader(header);
  for (const row of rows) printRow(row.map(String));
  console.log();
}

/** A folder that lasts until the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "shdqn-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a whole `shdqn` process, and gives its wall-clock seconds and its JSON result. */
export function timeCommand<Result>(args: readonly (string | number)[]): { seconds: number; result: Result } {
  const start = performance.now();
  const output = execFileSync(process.execPath, [shdqn, ...args.map(String), "--json"], {
    stdio: "pipe",
    maxBuffer: 2 ** 30,
  });
  return { seconds: (performance.now() - start) / 1000, result: JSON.parse(output.toString()) };
}
