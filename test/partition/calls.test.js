import { once } from "node:events";
import { Worker } from "node:worker_threads";
import test from "ava";
import { addon } from "../../dist/base/addon.js";
import { measurePartition, partition, UserError } from "../../dist/graph.js";
import { graphOf, grid } from "./_graphs.js";

const small = grid(3, 2);
const refusal = (message) => ({ instanceOf: UserError, message });

test("an impossible request names its cause", async (t) => {
  await t.throwsAsync(partition(small, { parts: 7 }), refusal(/7 parts from 6 vertices/));
  await t.throwsAsync(partition(graphOf(0, []), { parts: 1 }), refusal(/empty/));
  await t.throwsAsync(
    partition({ ...small, weightsPerVertex: 2 }, { parts: 2 }),
    refusal(/--ignore-weights/),
  );
});

test("a bad option is named", async (t) => {
  for (const options of [
    { parts: 0 },
    { parts: 1.5 },
    { split: "best" },
    { imbalance: -1 },
    { imbalance: Number.NaN },
    { threads: 0 },
    { method: "qr" },
    { part: 2 },
  ]) {
    await t.throwsAsync(
      partition(small, { parts: 2, ...options }),
      refusal(new RegExp(`"${Object.keys(options)}"`)),
    );
  }
  await t.throwsAsync(partition(small, {}), refusal(/Missing option "parts"/));
});

test("a broken graph is refused", async (t) => {
  await t.throwsAsync(partition(undefined, { parts: 2 }), refusal(/Expected a graph/));
  await t.throwsAsync(
    partition({ ...small, neighbors: small.neighbors.map(() => 99) }, { parts: 2 }),
    refusal(/neighbour/),
  );
});

test("measurePartition refuses labels that do not fit", async (t) => {
  await t.throwsAsync(measurePartition(small, [0, 1]), refusal(/each of 6 vertices/));
  for (const label of [-1, 0.5, 2]) {
    await t.throwsAsync(measurePartition(small, [0, 0, 0, 1, 1, label], { parts: 2 }), refusal(/Vertex 5/));
  }
});

test("progress runs through the phases, and each is timed", async (t) => {
  const reports = [];
  const { seconds } = await partition(grid(20, 20), {
    parts: 5,
    onProgress: (report) => reports.push(report),
  });
  t.deepEqual(
    reports.map(({ phase, partCount }) => `${phase} ${partCount}`),
    ["coarsen 1", "bisect 1", "bisect 2", "bisect 4", "refine 5"],
  );
  t.true(seconds.coarsen > 0 && seconds.bisect > 0 && seconds.refine > 0);
});

test("an abort in any phase rejects with its reason", async (t) => {
  const graph = grid(60, 60);
  for (const target of ["coarsen", "bisect", "refine"]) {
    const controller = new AbortController();
    const reason = new Error(target);
    const onProgress = ({ phase }) => phase === target && queueMicrotask(() => controller.abort(reason));
    await t.throwsAsync(partition(graph, { parts: 8, signal: controller.signal, onProgress }), {
      is: reason,
    });
  }
});

test("the graph may change once the call has returned its promise", async (t) => {
  const graph = grid(30, 30);
  const expected = await partition(graph, { parts: 4 });
  const pending = partition(graph, { parts: 4 });
  graph.neighbors.fill(-1);
  t.deepEqual((await pending).labels, expected.labels);
});

test("a worker thread gets the same labels", async (t) => {
  const graph = grid(30, 30);
  const source = `
    const { parentPort, workerData: { url, graph } } = require("node:worker_threads");
    import(url).then((api) => api.partition(graph, { parts: 4 })).then((result) => parentPort.postMessage(result.labels));`;
  const url = new URL("../../dist/graph.js", import.meta.url).href;
  const [labels] = await once(new Worker(source, { eval: true, workerData: { url, graph } }), "message");
  t.deepEqual(labels, (await partition(graph, { parts: 4 })).labels);
});

test("the native partitioner checks its runs, and does one job at a time", async (t) => {
  const settings = { parts: 2, split: "median", imbalance: 1, method: "auto", seed: 0, threads: 1 };
  const native = await addon().startPartition(small, settings).result;
  for (const requests of [
    [0, 7, 1, 1],
    [0, 1, 1, 1],
    [0, 4, 1, 1, 3, 6, 1, 1],
  ]) {
    t.throws(() => native.bisect(Int32Array.from(requests)), { instanceOf: RangeError });
  }
  t.throws(() => native.finish(Int32Array.of(0, 3, 3, 6)), { message: /bounds/ });
  const job = native.bisect(Int32Array.of(0, 6, 1, 1));
  t.throws(() => native.finish(Int32Array.of(0, 3, 6)), { message: /busy/ });
  t.deepEqual(await job.result, Float64Array.of(3, 3, 3));
});
