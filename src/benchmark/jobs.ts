import { type ReadGraphOptions, readGraph } from "../graph/read.js";
import { measurePartition } from "../partition/measures.js";
import type { Split } from "../partition/options.js";
import { partition } from "../partition/partition.js";
import { type MetisMethod, runGpmetis } from "./gpmetis.js";
import { writeMetisFile } from "./metis-file.js";
import type { GraphSize, Measurement } from "./results.js";
import { roomsGraph } from "./rooms.js";

export interface GraphSource {
  readonly file: string;
  readonly reading: Omit<ReadGraphOptions, "signal">;
}

export interface RunRequest extends GraphSource {
  readonly parts: number;
  readonly seed: number;
  readonly repeats: number;
}

/** The work that needs a whole graph in memory. Each job runs in a process of its own. */
export const jobs = {
  async generate({
    vertexCount,
    seed,
    file,
  }: {
    vertexCount: number;
    seed: number;
    file: string;
  }): Promise<GraphSize> {
    const graph = roomsGraph(vertexCount, seed);
    await writeMetisFile(file, graph);
    return { vertexCount, edgeCount: graph.edgeCount };
  },

  /** Checks a user's file, and copies it for gpmetis when `metisFile` is given. */
  async inspect({ file, reading, metisFile }: GraphSource & { metisFile?: string }): Promise<GraphSize> {
    const graph = await readGraph(file, reading);
    if (metisFile) await writeMetisFile(metisFile, graph);
    return { vertexCount: graph.vertexCount, edgeCount: graph.edgeCount };
  },

  async runSplit(request: RunRequest & { split: Split; threads: number }): Promise<Measurement> {
    const { file, reading, parts, split, seed, threads, repeats } = request;
    const { result: graph, elapsed: read } = await timed(() => readGraph(file, reading));
    return fastestOf(repeats, async () => {
      const { result, elapsed } = await timed(() => partition(graph, { parts, split, seed, threads }));
      const { edgeCut, normalizedCut, imbalance, seconds } = result;
      const peakMemoryBytes = process.resourceUsage().maxRSS * 1024;
      return {
        seconds: { read, ...seconds, partition: elapsed },
        peakMemoryBytes,
        edgeCut,
        normalizedCut,
        imbalance,
      };
    });
  },

  /** METIS's labels are scored by our code, on the graph's own weights. */
  async runMetis(
    request: RunRequest & { method: MetisMethod; metisFile: string },
    signal: AbortSignal,
  ): Promise<Measurement> {
    const { labels, ...cost } = await fastestOf(request.repeats, () =>
      runGpmetis(request.metisFile, request, signal),
    );
    const graph = await readGraph(request.file, request.reading);
    return { ...cost, ...(await measurePartition(graph, labels, { parts: request.parts })) };
  },
};

async function timed<Result>(work: () => Promise<Result>): Promise<{ result: Result; elapsed: number }> {
  const start = performance.now();
  const result = await work();
  return { result, elapsed: (performance.now() - start) / 1000 };
}

/** Only the times come from later runs, since their memory would include the garbage of earlier ones. */
async function fastestOf<Run extends Pick<Measurement, "seconds">>(
  repeats: number,
  run: () => Promise<Run>,
): Promise<Run> {
  const first = await run();
  let fastest = first.seconds;
  for (let repeat = 1; repeat < repeats; repeat++) {
    const { seconds } = await run();
    if (seconds.partition < fastest.partition) fastest = seconds;
  }
  return { ...first, seconds: fastest };
}
