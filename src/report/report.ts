import { writePage } from "./page.js";
import { summarizeRuns } from "./summarize.js";

/** Writes one self-contained HTML report on the runs in and below `folders`. */
export async function writeReport(folders: readonly string[], out: string): Promise<void> {
  const data = await summarizeRuns(folders);
  await writePage(out, { script: new URL("report.page.bundle.js", import.meta.url), data });
}
