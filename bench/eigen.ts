// Times the eigensolver beside SciPy's, CHOLMOD's and PyAMG's, on one thread each and at equal tolerance.
import { Command, Option } from "commander";
import { eigenpairs, fiedler, type Graph } from "spectral-hdqn/graph";
import { benchmarkGraphs, readUnweighted } from "./support/graph-files.js";
import { type PeerResult, runPeers } from "./support/peers.js";
import { milliseconds, printHeader, printRow } from "./support/table.js";
import { bestOf, CLOCKS, type Clock, geometricMean } from "./support/timing.js";

const MOST_VERTICES_FOR_MANY_PAIRS = 100_000;
/** How often the peers' time limit may be raised, fourfold, while none finishes. */
const RAISES = 4;

/** The nonzero eigenvalues, and the largest residual in proportion to its value. */
interface Quality {
  readonly values: number[];
  readonly residual: number;
}

const program = new Command("npm run bench --")
  .argument("[folder]", "where the public graph files are; without it, only generated graphs are timed")
  .option("--counts <counts...>", "numbers of pairs, the zero included; 2 is the Fiedler pair", ["2", "16"])
  .option("--graphs <names...>", "time only these graphs")
  .option("--peers <names...>", "the peers to time", ["cholmod", "amg", "arpack", "superlu"])
  .option("--seed <seed>", "seed of the generated graphs", Number, 1)
  .option("--scale <factor>", "size of the generated graphs", Number, 1)
  .addOption(new Option("--clock <clock>").choices(Object.keys(CLOCKS)).default("wall"))
  .parse();
const options = program.opts<{
  counts: string[];
  graphs?: string[];
  peers: string[];
  seed: number;
  scale: number;
  clock: Clock;
}>();

async function solve(
  graph: Graph,
  count: number,
): Promise<{ values: number[]; residuals: number[]; method: string }> {
  if (count > 2) return eigenpairs(graph, { count, threads: 1 });
  const { value, residual, method } = await fiedler(graph, { threads: 1 });
  return { values: [0, value], residuals: [0, residual], method };
}

/** Any peer can take minutes on the wrong graph, so all start with a short limit. */
function fastestPeer(file: string, k: number, ownSeconds: number): PeerResult<Quality> {
  for (let raise = 0; raise <= RAISES; raise++) {
    const limit = (0.2 + 8 * ownSeconds) * 4 ** raise;
    const results = runPeers<Quality>({
      peers: options.peers,
      file,
      k,
      clock: options.clock,
      limit,
      race: true,
    });
    if (results.length > 0) return results.reduce((a, b) => (b.seconds < a.seconds ? b : a));
  }
  throw new Error(`No peer finished on ${file}`);
}

/** Prints one row, and returns how many times faster than the fastest peer the product is. */
async function compare(name: string, file: string, graph: Graph, count: number): Promise<number> {
  const { seconds, result } = await bestOf(() => solve(graph, count), options.clock);
  const values = result.values.slice(1);
  const residual = Math.max(...values.map((value, k) => result.residuals[k + 1] / value));
  const peer = fastestPeer(file, count, seconds);
  const difference = Math.max(...values.map((value, k) => Math.abs(peer.values[k] / value - 1)));
  const own = [result.method, milliseconds(seconds), residual.toExponential(0)];
  const theirs = [peer.peer, milliseconds(peer.seconds), peer.residual.toExponential(0)];
  const ratio = peer.seconds / seconds;
  printRow([
    name,
    graph.vertexCount.toLocaleString("en"),
    ...own,
    ...theirs,
    difference.toExponential(0),
    ratio.toFixed(1),
  ]);
  return ratio;
}

const files = benchmarkGraphs(options.seed, options.scale, program.args[0]).filter(
  ({ name }) => options.graphs?.includes(name) ?? true,
);
const graphs = await Promise.all(
  files.map(async (entry) => ({ ...entry, graph: await readUnweighted(entry.file) })),
);
graphs.sort((a, b) => a.graph.vertexCount - b.graph.vertexCount);

for (const count of options.counts.map(Number)) {
  const header = [
    "Graph",
    "Vertices",
    "Method",
    "ms",
    "Residual",
    "Fastest peer",
    "ms",
    "Residual",
    "Values differ by",
    "Ratio",
  ];
  console.log(`\n${count} smallest pairs, ${options.clock} time\n`);
  printHeader(header);
  const ratios: number[] = [];
  for (const { name, file, graph } of graphs) {
    if (count === 2 || graph.vertexCount <= MOST_VERTICES_FOR_MANY_PAIRS)
      ratios.push(await compare(name, file, graph, count));
  }
  console.log(
    `\nGeometric mean ${geometricMean(ratios).toFixed(2)}, least ${Math.min(...ratios).toFixed(2)}`,
  );
}
