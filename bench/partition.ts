// Times the partitioner beside METIS, scikit-learn and recursive spectral bisection in SciPy.
import { Command, Option } from "commander";
import {
  type Graph,
  type Partition,
  type PartitionMeasures,
  type PartitionOptions,
  partition,
} from "spectral-hdqn/graph";
import { benchmarkGraphs, type GraphFile, readUnweighted } from "./support/graph-files.js";
import { type PeerResult, runPeers } from "./support/peers.js";
import { milliseconds, printHeader, printRow } from "./support/table.js";
import { bestOf, CLOCKS, type Clock, geometricMean } from "./support/timing.js";

const GRAPHS = [
  "car-3k",
  "rooms-5k",
  "PGPgiantcompo",
  "4elt",
  "memplus",
  "car-30k",
  "delaunay_n15",
  "wing",
  "finan512",
  "car-240k",
  "rooms-1m",
];
/** The spectral peers take minutes above this size, and threads are timed only there. */
const LARGE = 100_000;
const SPECTRAL_PEERS = ["rsb", "sklearn", "sklearn-amg"];

type Subject = GraphFile & { readonly graph: Graph };
type Peer = PeerResult<PartitionMeasures>;

interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  /** The columns after those, which are averaged. */
  readonly ratios: readonly string[];
  readonly takes: (graph: Graph, parts: number) => boolean;
  readonly row: (
    subject: Subject,
    parts: number,
  ) => Promise<{ cells: string[]; ratios: number[] } | undefined>;
}

const TABLES: Record<string, Table> = {
  metis: {
    title: "balanced beside METIS",
    columns: ["ms", "metis-rb ms", "metis ms", "Cut", "metis-rb cut", "metis cut", "Imbalance"],
    ratios: ["Time / metis-rb", "Cut / better cut"],
    takes: () => true,
    async row(subject, parts) {
      const { seconds, result } = await timeOwn(subject, { parts });
      const peers = timePeers(subject, parts, ["metis-rb", "metis"]);
      const cuts = peers.map((peer) => peer.edgeCut);
      const times = [seconds, ...peers.map((peer) => peer.seconds)].map(milliseconds);
      return {
        cells: [...times, ...[result.edgeCut, ...cuts].map(whole), result.imbalance.toFixed(3)],
        ratios: [seconds / peers[0].seconds, result.edgeCut / Math.min(...cuts)],
      };
    },
  },
  spectral: {
    title: "balanced beside the fastest spectral peer",
    columns: ["ms", "Fastest peer", "Its ms"],
    ratios: ["Times faster"],
    takes: (graph, parts) => graph.vertexCount <= LARGE && parts === 16,
    async row(subject, parts) {
      const { seconds } = await timeOwn(subject, { parts });
      const [peer] = timePeers(subject, parts, SPECTRAL_PEERS, { race: true }).sort(
        (a, b) => a.seconds - b.seconds,
      );
      return {
        cells: [milliseconds(seconds), peer.peer, milliseconds(peer.seconds)],
        ratios: [peer.seconds / seconds],
      };
    },
  },
  normalized: {
    title: "normalized-cut beside the better of scikit-learn's two solvers",
    columns: ["ms", "Normalized cut", "Peer", "Its ms", "Its normalized cut"],
    ratios: ["Normalized cut / peer's"],
    takes: (graph) => graph.vertexCount <= LARGE,
    async row(subject, parts) {
      const { seconds, result } = await timeOwn(subject, { parts, split: "normalized-cut" });
      const [peer] = timePeers(subject, parts, ["sklearn", "sklearn-amg"]).sort(
        (a, b) => a.normalizedCut - b.normalizedCut,
      );
      if (!peer) return undefined;
      const [own, theirs] = [result.normalizedCut, peer.normalizedCut];
      return {
        cells: [
          milliseconds(seconds),
          own.toPrecision(3),
          peer.peer,
          milliseconds(peer.seconds),
          theirs.toPrecision(3),
        ],
        ratios: [own / theirs],
      };
    },
  },
  median: {
    title: "median beside rsb, which follows the same rule",
    columns: ["ms", "rsb ms", "Cut", "rsb cut"],
    ratios: ["Times faster", "Cut / rsb's"],
    takes: (graph, parts) => graph.vertexCount <= LARGE && parts === 64,
    async row(subject, parts) {
      const { seconds, result } = await timeOwn(subject, { parts, split: "median" });
      const [peer] = timePeers(subject, parts, ["rsb"]);
      if (!peer) return undefined;
      return {
        cells: [...[seconds, peer.seconds].map(milliseconds), ...[result.edgeCut, peer.edgeCut].map(whole)],
        ratios: [peer.seconds / seconds, result.edgeCut / peer.edgeCut],
      };
    },
  },
  threads: {
    title: "balanced on two threads, in wall time",
    columns: ["One thread ms", "Two threads ms", "Same labels"],
    ratios: ["Times faster"],
    takes: (graph, parts) => graph.vertexCount > LARGE && parts === 64,
    async row(subject, parts) {
      const one = await timeOwn(subject, { parts }, "wall");
      const two = await timeOwn(subject, { parts, threads: 2 }, "wall");
      const same = one.result.labels.every((label, vertex) => label === two.result.labels[vertex]);
      return {
        cells: [milliseconds(one.seconds), milliseconds(two.seconds), same ? "yes" : "NO"],
        ratios: [one.seconds / two.seconds],
      };
    },
  },
};

const program = new Command("npm run bench:partition --")
  .argument("[folder]", "where the public graph files are; without it, only generated graphs are timed")
  .addOption(new Option("--tables <names...>").choices(Object.keys(TABLES)).default(Object.keys(TABLES)))
  .option("--parts <counts...>", "numbers of parts", ["2", "16", "64"])
  .option("--graphs <names...>", "the graphs to time", GRAPHS)
  .option("--seed <seed>", "seed of the generated graphs", Number, 1)
  .option("--scale <factor>", "size of the generated graphs", Number, 1)
  .option("--limit <seconds>", "time after which a peer is stopped", Number, 30)
  .addOption(new Option("--clock <clock>").choices(Object.keys(CLOCKS)).default("wall"))
  .parse();
const options = program.opts<{
  tables: string[];
  parts: string[];
  graphs: string[];
  seed: number;
  scale: number;
  limit: number;
  clock: Clock;
}>();

function timeOwn(
  { graph }: Subject,
  request: PartitionOptions,
  clock = options.clock,
): Promise<{ seconds: number; result: Partition }> {
  return bestOf(() => partition(graph, { threads: 1, ...request }), clock);
}

function timePeers({ file }: Subject, k: number, peers: readonly string[], { race = false } = {}): Peer[] {
  return runPeers({ peers, file, k, clock: options.clock, limit: options.limit, race });
}

function whole(count: number): string {
  return count.toLocaleString("en");
}

async function printTable(table: Table, subjects: readonly Subject[], parts: number): Promise<void> {
  console.log(`\n${parts} parts: ${table.title}\n`);
  printHeader(["Graph", ...table.columns, ...table.ratios]);
  const rows: number[][] = [];
  for (const subject of subjects) {
    const row = await table.row(subject, parts);
    printRow([
      subject.name,
      ...(row ? [...row.cells, ...row.ratios.map((ratio) => ratio.toFixed(2))] : ["no peer finished"]),
    ]);
    if (row) rows.push(row.ratios);
  }
  const means = table.ratios.map((_, column) =>
    geometricMean(rows.map((ratios) => ratios[column])).toFixed(2),
  );
  printRow(["Geometric mean", ...table.columns.map(() => ""), ...means]);
}

const files = benchmarkGraphs(options.seed, options.scale, program.args[0]).filter(({ name }) =>
  options.graphs.includes(name),
);
const subjects = await Promise.all(
  files.map(async (entry) => ({ ...entry, graph: await readUnweighted(entry.file) })),
);
subjects.sort((a, b) => a.graph.vertexCount - b.graph.vertexCount);

for (const table of options.tables.map((name) => TABLES[name])) {
  for (const parts of options.parts.map(Number)) {
    const taken = subjects.filter(({ graph }) => table.takes(graph, parts));
    if (taken.length > 0) await printTable(table, taken, parts);
  }
}
