import { writeFile } from "node:fs/promises";
import { csvChunks } from "../../dist/base/csv.js";
import { Random } from "../../dist/base/random.js";

const EPISODE_STEPS = 1000;

/** A CSV log of random walks in a unit square. Each step crosses about one cell of the default grid. */
export async function writeWalkLog(path: string, rows: number, seed: number): Promise<void> {
  const random = new Random(seed);
  const stride = 8 / Math.sqrt(rows);
  let place = [0, 0];
  const rowAt = (row: number): number[] => {
    const move = (x: number): number => 1 - Math.abs(1 - Math.abs(x + stride * random.normal()));
    place = place.map(row % EPISODE_STEPS === 0 ? () => random.next() : move);
    return [Math.floor(row / EPISODE_STEPS), ...place.map((x) => Math.round(x * 1e6) / 1e6)];
  };
  await writeFile(path, csvChunks(["episode", "x", "y"], rows, rowAt));
}
