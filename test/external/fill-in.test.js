// It needs no other program, but is too slow for `npm test`.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "ava";
import { regularEdges } from "../spectral/_graphs.js";
import { start } from "../support/command.js";
import { temporaryFolder } from "../support/folders.js";

const SOLVE = `
import { fiedler, readGraph } from "spectral-hdqn/graph";
const graph = await readGraph(process.argv[1]);
const before = process.memoryUsage().rss;
const { value, residual } = await fiedler(graph);
const bytesPerEdge = (1024 * process.resourceUsage().maxRSS - before) / graph.edgeCount;
console.log(JSON.stringify({ value, residual, bytesPerEdge }));`;

test("a random 10-regular graph of 200,000 vertices takes memory in proportion to its edges", async (t) => {
  const file = join(await temporaryFolder(t), "edges.csv");
  await writeFile(file, regularEdges(200_000, 10, 1).join("\n"));
  const { stdout, stderr } = await start(process.execPath, ["--input-type=module", "-e", SOLVE, file]).ended;
  t.is(stderr, "");
  const { value, residual, bytesPerEdge } = JSON.parse(stdout);
  t.log({ value, bytesPerEdge });
  // Friedman's theorem puts it near d - 2 sqrt(d - 1).
  t.true(Math.abs(value - 4) < 0.01);
  t.true(residual <= 1e-6 * value);
  t.true(bytesPerEdge < 300);
});
