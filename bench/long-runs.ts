// Checks that discovery's time grows in step with the log, and that a long run's memory stays flat.
// usage: node --expose-gc --import tsx bench/long-runs.ts [discovery|memory]
import { join } from "node:path";
import { type DiscoveredGoals, train } from "spectral-hdqn";
import { printTable, scratchFolder, timeCommand } from "./support/figures.js";
import { writeWalkLog } from "./support/logs.js";

const scratch = scratchFolder();

async function discovery(): Promise<void> {
  const rows = [];
  for (const count of [1e6, 1e7]) {
    const log = join(scratch, `${count}.csv`);
    await writeWalkLog(log, count, 7);
    const { seconds, result } = timeCommand<DiscoveredGoals>([
      "discover",
      "--transitions",
      log,
      "--out",
      `${log}.goals`,
    ]);
    rows.push([
      count,
      result.cellCount,
      seconds.toFixed(2),
      `${(100 * result.classifierAccuracy).toFixed(1)}%`,
    ]);
  }
  printTable(["Rows", "Cells", "Seconds", "Classifier's accuracy"], rows);
}

async function memory(): Promise<void> {
  const gap = 500_000;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const rows: (string | number)[][] = [];
  const onProgress = ({ steps }: { steps: number }): void => {
    if (steps < gap * (rows.length + 1)) return;
    // Buffers are freed by the collection after the one that finds them dead.
    for (let pass = 0; pass < 2; pass++) globalThis.gc?.();
    const { rss, heapUsed, arrayBuffers } = process.memoryUsage();
    rows.push([gap * (rows.length + 1), megabytes(rss), megabytes(heapUsed + arrayBuffers)]);
  };
  await train({
    environment: "MountainCar-v0",
    steps: 3_000_000,
    evalEvery: 0,
    out: join(scratch, "run"),
    onProgress,
  });
  printTable(["Steps", "Resident (MB)", "Live heap and buffers (MB)"], rows);
}

for (const [name, measure] of Object.entries({ discovery, memory })) {
  if ((process.argv[2] ?? name) === name) await measure();
}
