// Time and memory for each edge, as graphs grow. Each graph gets a process of its own, for a true peak.
// usage: npx tsx bench/eigen-scaling.ts [wall|cpu] [VERTICES...]
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { fiedler, type Graph } from "spectral-hdqn/graph";
import { Random } from "../dist/base/random.js";
import { bestOf, type Clock } from "./support/timing.js";

/** From one wall to the next. */
const PITCH = 51;

/** A square of rooms joined by one-cell doors, with its vertices in random order. */
function roomsGraph(vertexCount: number): Graph {
  const random = new Random(1);
  const rooms = Math.round(Math.sqrt(vertexCount) / (PITCH - 1));
  const side = rooms * PITCH + 1;
  const isFloor = new Uint8Array(side * side).map((_, i) =>
    Number((i % side) % PITCH > 0 && Math.floor(i / side) % PITCH > 0),
  );
  for (let wall = 1; wall < rooms; wall++) {
    for (let room = 0; room < rooms; room++) {
      isFloor[wall * PITCH * side + room * PITCH + 1 + random.below(PITCH - 1)] = 1;
      isFloor[(room * PITCH + 1 + random.below(PITCH - 1)) * side + wall * PITCH] = 1;
    }
  }
  return floorGraph(isFloor, side, random);
}

/** Writes the CSR arrays directly, so that making the graph does not set the peak of memory. */
function floorGraph(isFloor: Uint8Array, side: number, random: Random): Graph {
  const cells = new Int32Array(isFloor.reduce((sum, floor) => sum + floor, 0));
  for (let cell = 0, count = 0; count < cells.length; cell++) {
    if (!isFloor[cell]) continue;
    const place = random.below(count + 1);
    cells[count++] = cells[place];
    cells[place] = cell;
  }
  const vertexOf = new Int32Array(isFloor.length);
  for (let v = 0; v < cells.length; v++) vertexOf[cells[v]] = v;
  const offsets = new Int32Array(cells.length + 1);
  const neighbors = new Int32Array(4 * cells.length);
  const steps = [-side, -1, 1, side];
  let end = 0;
  for (let v = 0; v < cells.length; v++) {
    for (const step of steps) if (isFloor[cells[v] + step]) neighbors[end++] = vertexOf[cells[v] + step];
    offsets[v + 1] = end;
  }
  return { vertexCount: cells.length, edgeCount: end / 2, offsets, neighbors: neighbors.subarray(0, end) };
}

async function printRow(size: number, clock: Clock): Promise<void> {
  const graph = roomsGraph(size);
  const before = process.memoryUsage.rss();
  let peak = 0;
  const { seconds, result } = await bestOf(async () => {
    const pair = await fiedler(graph, { threads: 1 });
    peak ||= process.resourceUsage().maxRSS * 1024;
    return pair;
  }, clock);
  const perEdge = [(seconds * 1e9) / graph.edgeCount, (peak - before) / graph.edgeCount].map(Math.round);
  const cells = [
    graph.vertexCount.toLocaleString("en"),
    seconds.toPrecision(3),
    (result.residual / result.value).toExponential(0),
    Math.round(peak / 1e6),
    ...perEdge,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

const [clock = "wall", ...sizes] = process.argv.slice(2);
if (sizes.length === 1) {
  await printRow(Number(sizes[0]), clock as Clock);
} else {
  console.log(
    "| Vertices | Seconds | Residual | Peak of the process, MB | ns an edge | Added bytes an edge |",
  );
  console.log("| --- | --- | --- | --- | --- | --- |");
  for (const size of sizes.length > 0 ? sizes : ["1e5", "1e6", "1e7"]) {
    execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), clock, size], {
      stdio: "inherit",
    });
  }
}
