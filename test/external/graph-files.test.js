import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import test from "ava";
import Papa from "papaparse";
import { chromium } from "playwright-core";
import { countComponents } from "../../dist/graph/components.js";
import { readGraph } from "../../dist/graph.js";
import { startCommand } from "../support/command.js";
import { edgesOf, folder, save } from "../support/files.js";

const graphs = join(process.env.SHARED_DIR, "graphs");
const sources = Papa.parse(readFileSync(join(graphs, "SOURCES.tsv"), "utf8").trim(), {
  header: true,
  dynamicTyping: true,
}).data;

/** An edge list as a spreadsheet saves it after importing it, with `separator` between cells. */
function resaved(text, separator, quotes) {
  const cellsOf = (line) => (/^#|^http/.test(line) ? [line, ""] : line.split(/[\s,]+/));
  const rows = text.trim().split(/\r?\n/).map(cellsOf);
  rows.splice(rows.length >> 1, 0, ["", ""]);
  return `\ufeff${Papa.unparse([["Exported edges", ""], ["", ""], ...rows], { delimiter: separator, quotes })}\r\n`;
}

for (const source of sources) {
  const path = join(graphs, source.file);
  const options = { ignoreWeights: source.file === "add32.mtx" };

  test(`${source.file} has its published counts, gzipped too, and is refused when cut short`, async (t) => {
    const graph = await readGraph(path, options);
    const degrees = graph.offsets
      .subarray(1)
      .map((end, vertex) => end - graph.offsets[vertex])
      .sort();
    t.deepEqual(
      [
        graph.vertexCount,
        graph.edgeCount,
        countComponents(graph),
        degrees.lastIndexOf(0) + 1,
        degrees.at(-1),
      ],
      [source.vertices, source.edges, source.components, source.isolated, source.max_degree],
    );
    const bytes = readFileSync(path);
    const zipped = gzipSync(bytes, { level: 1 });
    t.is((await readGraph(save(`${source.file}.gz`, zipped), options)).edgeCount, source.edges);
    const cutShort = [save(`${source.file}.gz`, zipped.subarray(0, -20))];
    if (/graph$|mtx$/.test(path)) cutShort.push(save(source.file, bytes.subarray(0, 0.9 * bytes.length)));
    for (const file of cutShort) await t.throwsAsync(readGraph(file, options), { message: /, line \d+: / });
  });

  if (!/txt$|csv$/.test(path)) continue;
  test(`${source.file} reads alike as spreadsheets save it`, async (t) => {
    const expected = edgesOf(await readGraph(path)).join();
    for (const [separator, quotes] of [
      [",", false],
      [";", false],
      ["\t", false],
      [",", true],
    ]) {
      const graph = await readGraph(
        save("sheet.csv", resaved(readFileSync(path, "utf8"), separator, quotes)),
      );
      t.true(edgesOf(graph).join() === expected, `separator ${JSON.stringify(separator)}, quotes ${quotes}`);
    }
  });
}

test("add32.mtx is refused for its negative weights", async (t) => {
  await t.throwsAsync(readGraph(join(graphs, "add32.mtx")), { message: /line \d+: .*--ignore-weights/ });
});

test("bench adds METIS's rows, and its page draws offline with names as text", async (t) => {
  const mesh = save("<img src=x>.graph", readFileSync(join(graphs, "4elt.graph")));
  const out = join(folder, "bench.html");
  const { stdout } = await startCommand([
    "bench",
    mesh,
    join(graphs, "GD97_b.mtx"),
    "--parts",
    "4",
    "--repeats",
    "1",
    "--out",
    out,
    "--json",
  ]).ended;
  const { rows } = JSON.parse(stdout);
  t.deepEqual(
    rows.map((row) => row.method),
    ["balanced", "metis", "metis-rb", "balanced", "metis", "metis-rb"],
  );
  t.regex(
    execFileSync("gpmetis", ["-seed=0", mesh, "4"], { encoding: "utf8" }),
    new RegExp(`Edgecut: ${rows[1].edgeCut},`),
  );

  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"]).toString().trim(),
  });
  t.teardown(() => browser.close());
  const page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => t.fail(error.message));
  await page.goto(pathToFileURL(out).href);
  await page.waitForFunction(() => document.querySelectorAll(".chart > svg").length === 5);
  t.is(await page.locator("img").count(), 0);
  t.regex(await page.locator("table").innerText(), /<img src=x>\.graph/);
});
