import { writePage } from "../report/page.js";
import type { BenchmarkResults } from "./results.js";

export function writeBenchmarkPage(path: string, results: BenchmarkResults): Promise<void> {
  return writePage(path, { script: new URL("bench.page.bundle.js", import.meta.url), data: results });
}
