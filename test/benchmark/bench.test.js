import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import test from "ava";
import { writeMetisFile } from "../../dist/benchmark/metis-file.js";
import { roomsGraph } from "../../dist/benchmark/rooms.js";
import { countComponents } from "../../dist/graph/components.js";
import { graphFromEdges, readGraph } from "../../dist/graph.js";
import { startCommand } from "../support/command.js";
import { edgesOf, folder, save } from "../support/files.js";

const withoutMetis = { env: { PATH: "" } };

test("generated graphs are connected at every size", (t) => {
  for (let size = 2; size < 700; size++) t.is(countComponents(roomsGraph(size, size)), 1, `${size} vertices`);
});

test("METIS's copy keeps whole weights, and scales others", async (t) => {
  const copyOf = async (weights) => {
    const path = save("copy.graph", "");
    await writeMetisFile(path, graphFromEdges({ vertexCount: 4, sources: [0, 1], targets: [1, 2], weights }));
    return edgesOf(await readGraph(path));
  };
  t.deepEqual(await copyOf([3, 4]), ["1-2:3", "2-3:4"]);
  t.deepEqual(await copyOf([0.5, 1e-20]), ["1-2:500000000", "2-3:1"]);
});

test("bench measures generated graphs and writes a page", async (t) => {
  const out = join(folder, "generated.html");
  const { stdout } = await startCommand(
    ["bench", "--sizes", "200,900", "--parts", "4", "--out", out, "--json"],
    withoutMetis,
  ).ended;
  const { rows } = JSON.parse(stdout);
  t.deepEqual(
    rows.map((row) => [row.vertexCount, row.method]),
    [
      [200, "balanced"],
      [900, "balanced"],
    ],
  );
  for (const { seconds, peakMemoryBytes, edgeCut } of rows) {
    t.true(seconds.partition >= seconds.coarsen + seconds.bisect + seconds.refine && seconds.read > 0);
    t.true(peakMemoryBytes > 1e7 && edgeCut > 0);
  }
  t.regex(readFileSync(out, "utf8"), /^<!doctype html>/);
});

test("a bad file does not lose the other rows", async (t) => {
  const files = [save("bad.graph", "3 1\n"), save("path.txt", "1 2\n2 3\n3 4\n")];
  const { code, stdout, stderr } = await startCommand(
    ["bench", ...files, "--parts", "2", "--out", join(folder, "files.html")],
    withoutMetis,
  ).ended;
  t.is(code, 1);
  t.regex(stdout, /path\.txt +balanced +4 +3 +2 .* 1 +0\.667 +1\.000\n/);
  t.regex(stderr, /bad\.graph, line 1: /);
});

test("SIGTERM stops a long run, and leaves no scratch files", async (t) => {
  const scratch = join(folder, "scratch");
  mkdirSync(scratch);
  const args = ["bench", "--sizes", "500", "--repeats", "1e9", "--out", join(folder, "never.html")];
  const { child, ended } = startCommand(args, { env: { TMPDIR: scratch } });
  const hasBegun = () => readdirSync(scratch).some((name) => existsSync(join(scratch, name, "copy.graph")));
  while (child.exitCode === null && !hasBegun()) await sleep(20);
  child.kill("SIGTERM");
  t.like(await ended, { code: 143, stderr: "Interrupted\n" });
  t.deepEqual(readdirSync(scratch), []);
});
