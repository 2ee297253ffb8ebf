import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "ava";
import { measurePartition, partition, readGraph } from "../../dist/graph.js";

const fileOf = (name) => join(process.env.SHARED_DIR, "graphs", `${name}.graph`);

/** What the `rsb` peer of bench/peers/spectral.py cuts on 4elt in 64 parts. */
const SCIPY_CUT = 3187;

function runMetis(t, name, parts) {
  const folder = mkdtempSync(join(tmpdir(), "metis-"));
  t.teardown(() => rmSync(folder, { recursive: true }));
  copyFileSync(fileOf(name), join(folder, "graph"));
  const report = execFileSync("gpmetis", ["graph", `${parts}`], { cwd: folder, encoding: "utf8" });
  const labels = readFileSync(join(folder, `graph.part.${parts}`), "utf8")
    .trim()
    .split("\n")
    .map(Number);
  return { labels, edgeCut: Number(/Edgecut: (\d+)/.exec(report)[1]) };
}

test("4elt in 64 parts: balanced cuts fewer edges than the published 2,909", async (t) => {
  const { edgeCut, imbalance } = await partition(await readGraph(fileOf("4elt")), { parts: 64 });
  t.true(edgeCut < 2909, `${edgeCut}`);
  t.true(imbalance <= 1.03);
});

test("4elt in 64 parts: median is within 5% of recursive spectral bisection in SciPy", async (t) => {
  const { edgeCut } = await partition(await readGraph(fileOf("4elt")), { parts: 64, split: "median" });
  t.true(Math.abs(edgeCut / SCIPY_CUT - 1) <= 0.05, `${edgeCut}`);
});

for (const name of ["4elt", "PGPgiantcompo", "memplus"]) {
  test(`${name}: METIS's labels measure as METIS says, and balanced cuts no more`, async (t) => {
    const graph = await readGraph(fileOf(name));
    const metis = runMetis(t, name, 16);
    t.is((await measurePartition(graph, metis.labels)).edgeCut, metis.edgeCut);
    t.true((await partition(graph, { parts: 16 })).edgeCut <= metis.edgeCut);
  });
}

test("a million vertices go into 1,024 parts in under 1 GB", (t) => {
  const script = `
    import { graphFromEdges, partition } from "./dist/graph.js";
    const side = 1000, vertexCount = side * side;
    const sources = Int32Array.from({ length: 2 * vertexCount }, (_, edge) => edge >> 1);
    const targets = sources.map((v, edge) => (edge % 2 ? v - Math.sign(v % side) : v < side ? v : v - side));
    const { labels, imbalance } = await partition(graphFromEdges({ vertexCount, sources, targets }), { parts: 1024 });
    console.log(JSON.stringify({ parts: new Set(labels).size, imbalance, kilobytes: process.resourceUsage().maxRSS }));`;
  const { parts, imbalance, kilobytes } = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { timeout: 120_000 }),
  );
  t.is(parts, 1024);
  t.true(imbalance <= 1.03);
  t.true(kilobytes < 1e6, `${kilobytes} kB`);
});
