import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const shdqn: string = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function printTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}

/** A folder that lasts until the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "shdqn-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a script of bench/peers on one thread, with the Python that PYTHON names, and gives the JSON that it prints. */
export function runPeerScript<Result>(script: string, args: readonly (string | number)[]): Result {
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, PYTHON = "python3", ...inherited } = process.env;
  const env = { ...inherited, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
  const path = fileURLToPath(new URL(`../peers/${script}`, import.meta.url));
  return JSON.parse(execFileSync(PYTHON, [path, ...args.map(String)], { env, encoding: "utf8" }));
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
