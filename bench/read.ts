// Times readGraph beside SciPy's Matrix Market reader, and readTransitions on growing logs.
// usage: PYTHON=python npx tsx bench/read.ts [graphs] [transitions]
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Random } from "../dist/base/random.js";
import { writeMetisFile } from "../dist/benchmark/metis-file.js";
import { roomsGraph } from "../dist/benchmark/rooms.js";
import type { Graph } from "../dist/graph/graph.js";

interface Timing {
  readonly seconds: number[];
  readonly peakBytes?: number;
}

const VERTICES = 1_015_000;
const ROUNDS = 3;
const RUNS = 3;

const SCIPY = `
import json, sys, time, scipy.io, scipy.io._fast_matrix_market as reader
reader.PARALLELISM = 1
def run():
    start = time.perf_counter()
    scipy.io.mmread(sys.argv[1], spmatrix=False).tocsr()
    return time.perf_counter() - start
print(json.dumps({"seconds": [run() for _ in range(${RUNS})]}))`;

import { scratchFolder } from "./support/figures.js";

const folder = scratchFolder();

function timeSciPy(file: string): Timing {
  return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", ["-c", SCIPY, file], { encoding: "utf8" }));
}

/** A new process for each file, so that the first run includes compiling. */
function timeReader(module: string, name: string, file: string, runs: number): Timing {
  const script = `
    const { ${name} } = await import(${JSON.stringify(new URL(module, import.meta.url))});
    const seconds = [];
    let peakBytes;
    for (let run = 0; run < ${runs}; run++) {
      const start = performance.now();
      await ${name}(process.argv[1]);
      seconds.push((performance.now() - start) / 1000);
      peakBytes ??= process.resourceUsage().maxRSS * 1024;
    }
    console.log(JSON.stringify({ seconds, peakBytes }));`;
  return JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script, file], { encoding: "utf8" }),
  );
}

async function save(name: string, header: string, lines: Iterable<string>): Promise<string> {
  function* chunks(): Generator<string> {
    let chunk = header;
    for (const line of lines) {
      chunk += `${line}\n`;
      if (chunk.length < 2 ** 16) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }
  await writeFile(join(folder, name), chunks());
  return join(folder, name);
}

function* edgeLines(
  { vertexCount, offsets, neighbors }: Graph,
  line: (u: number, v: number) => string,
): Generator<string> {
  for (let u = 0; u < vertexCount; u++) {
    for (let entry = offsets[u]; entry < offsets[u + 1]; entry++) {
      if (neighbors[entry] < u) yield line(u + 1, neighbors[entry] + 1);
    }
  }
}

async function benchGraphs(): Promise<void> {
  const graph = roomsGraph(VERTICES, 1);
  const random = new Random(1);
  const banner = (field: string): string =>
    `%%MatrixMarket matrix coordinate ${field} symmetric\n${VERTICES} ${VERTICES} ${graph.edgeCount}\n`;
  const pattern = await save(
    "pattern.mtx",
    banner("pattern"),
    edgeLines(graph, (u, v) => `${u} ${v}`),
  );
  const real = await save(
    "real.mtx",
    banner("real"),
    edgeLines(graph, (u, v) => `${u} ${v} ${random.next()}`),
  );
  const counts = await save(
    "counts.mtx",
    banner("integer"),
    edgeLines(graph, (u, v) => `${u} ${v} ${1 + random.below(99)}`),
  );
  const metis = join(folder, "metis.graph");
  await writeMetisFile(metis, graph);
  const cases = {
    "Matrix Market, pattern": [pattern, pattern],
    "Matrix Market, whole weights": [counts, counts],
    "Matrix Market, 17-digit weights": [real, real],
    METIS: [metis, pattern],
    "Edge list, numbers": [
      await save(
        "numbers.txt",
        "",
        edgeLines(graph, (u, v) => `${u}\t${v}`),
      ),
      pattern,
    ],
    "CSV, text names": [
      await save(
        "names.csv",
        "source,target\n",
        edgeLines(graph, (u, v) => `v${u},v${v}`),
      ),
      pattern,
    ],
  };
  const rows = Object.entries(cases).map(([name, [file, sameGraph]]) => {
    // The two take turns, so that a busy spell of the machine hits both.
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: timeReader("../dist/graph/read.js", "readGraph", file, RUNS).seconds,
      scipy: timeSciPy(sameGraph).seconds,
    }));
    const least = (side: "ours" | "scipy", runs: number): number =>
      Math.min(...rounds.flatMap((round) => round[side].slice(0, runs)));
    const [best, scipyBest] = [least("ours", RUNS), least("scipy", RUNS)];
    return {
      file: name,
      "best ms": Math.round(1000 * best),
      "SciPy best ms": Math.round(1000 * scipyBest),
      ratio: Number((best / scipyBest).toFixed(2)),
      "first ms": Math.round(1000 * least("ours", 1)),
      "SciPy first ms": Math.round(1000 * least("scipy", 1)),
    };
  });
  console.log(`${graph.vertexCount} vertices, ${graph.edgeCount} edges`);
  console.table(rows);
}

function* logLines(count: number, format: "csv" | "jsonl"): Generator<string> {
  const random = new Random(1);
  for (let row = 0; row < count; row++) {
    const [episode, step, x, y] = [Math.floor(row / 200), row % 200, random.uniform(-1, 1), random.next()];
    yield format === "csv"
      ? `${episode},${step},${x},${y},1,-1.0,${step === 199 ? "True" : "False"}`
      : JSON.stringify({ episode, step, obs: [x, y], action: 1, reward: -1, done: step === 199 });
  }
}

async function benchTransitions(): Promise<void> {
  const rows = [];
  for (const [format, count] of [
    ["csv", 1e6],
    ["csv", 1e7],
    ["jsonl", 1e6],
  ] as const) {
    const header = format === "csv" ? "episode,step,x,y,action,reward,done\n" : "";
    const file = await save(`log.${format}`, header, logLines(count, format));
    const { seconds, peakBytes = 0 } = timeReader("../dist/transitions/read.js", "readTransitions", file, 1);
    const megabytes = {
      "file MB": Math.round(statSync(file).size / 1e6),
      "peak MB": Math.round(peakBytes / 1e6),
    };
    rows.push({ format, rows: count, seconds: Number(seconds[0].toFixed(2)), ...megabytes });
  }
  console.table(rows);
}

const wanted = (name: string): boolean => process.argv.length === 2 || process.argv.includes(name);
if (wanted("graphs")) await benchGraphs();
if (wanted("transitions")) await benchTransitions();
