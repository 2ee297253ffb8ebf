import { existsSync, readdirSync, renameSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { type Graph, readGraph } from "spectral-hdqn/graph";
import { runPython } from "./peers.js";

const PUBLIC_GRAPHS = ["PGPgiantcompo", "4elt", "memplus", "delaunay_n15", "wing", "finan512"];

export interface GraphFile {
  readonly name: string;
  readonly file: string;
}

/** The graphs of bench/peers/graphs.py, made once for each seed and scale, then the public ones in `folder`. */
export function benchmarkGraphs(seed: number, scale: number, folder?: string): GraphFile[] {
  const generated = fileURLToPath(new URL(`../../.cache/graphs-${seed}-${scale}`, import.meta.url));
  if (!existsSync(generated)) {
    runPython("graphs.py", `${generated}.partial`, seed, scale);
    renameSync(`${generated}.partial`, generated);
  }
  const published = folder ? filesIn(folder).filter(({ name }) => PUBLIC_GRAPHS.includes(name)) : [];
  return [...filesIn(generated), ...published];
}

function filesIn(folder: string): GraphFile[] {
  return readdirSync(folder).map((entry) => ({ name: parse(entry).name, file: join(folder, entry) }));
}

/** The graph as the peers read it. */
export function readUnweighted(file: string): Promise<Graph> {
  return readGraph(file, { ignoreWeights: true });
}
