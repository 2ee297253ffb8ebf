import test from "ava";
import { partition } from "../../dist/graph.js";
import {
  cliqueEdges,
  graphOf,
  grid,
  gridEdges,
  groupsOf,
  partWeights,
  pathEdges,
  range,
  SPLITS,
  star,
} from "./_graphs.js";

for (const split of SPLITS) {
  test(`${split}: a tree of six vertices falls into its two branches`, async (t) => {
    const graph = graphOf(6, [...pathEdges(4), [2, 4], [1, 5]]);
    const { labels } = await partition(graph, { parts: 2, split });
    t.deepEqual(groupsOf(labels), [
      [0, 1, 5],
      [2, 3, 4],
    ]);
  });

  test(`${split}: a path of 100,000 vertices is halved at one edge`, async (t) => {
    const { edgeCut, imbalance } = await partition(graphOf(100_000, pathEdges(100_000)), { parts: 2, split });
    t.is(edgeCut, 1);
    t.true(imbalance <= 1.03);
  });

  test(`${split}: the light edge between two cliques is cut, in any unit`, async (t) => {
    for (const size of [5, 60]) {
      for (const unit of [1e-200, 1e-9, 1, 1e9, 1e200]) {
        const edges = [
          ...cliqueEdges(size, unit),
          ...cliqueEdges(size, unit, size),
          [1, size + 2, unit * 1e-12],
        ];
        t.is((await partition(graphOf(2 * size, edges), { parts: 2, split })).edgeCut, unit * 1e-12);
      }
    }
  });

  test(`${split}: labels repeat, on one thread and on several`, async (t) => {
    const graph = grid(400, 400);
    const labelsOn = async (threads) =>
      Buffer.from((await partition(graph, { parts: 12, split, threads })).labels.buffer);
    const expected = await labelsOn(1);
    for (const threads of [1, 2, 5]) t.true(expected.equals(await labelsOn(threads)), `${threads} threads`);
  });

  test(`${split}: a star gives four parts, none empty`, async (t) => {
    for (const size of [4, 9, 3000]) {
      t.is(new Set((await partition(star(size), { parts: 4, split })).labels).size, 4);
    }
  });

  test(`${split}: one part labels every vertex 0`, async (t) => {
    const { labels, edgeCut, tree } = await partition(grid(9, 7), { parts: 1, split });
    t.deepEqual(labels, new Int32Array(63));
    t.is(edgeCut, 0);
    t.deepEqual(tree, { firstPart: 0, partCount: 1, vertexCount: 63 });
  });

  test(`${split}: equal components become the parts`, async (t) => {
    const graph = graphOf(
      400,
      range(4).flatMap((index) => pathEdges(100, 100 * index)),
    );
    t.like(await partition(graph, { parts: 4, split }), { edgeCut: 0, imbalance: 1 });
  });

  test(`${split}: a graph with no edges is shared out`, async (t) => {
    const { edgeCut, normalizedCut, imbalance } = await partition(graphOf(4000, []), { parts: 4, split });
    t.deepEqual([edgeCut, normalizedCut], [0, 0]);
    t.true(imbalance <= 1.03);
  });
}

for (const split of ["balanced", "median"]) {
  test(`${split}: halving a clique with weights of 1e7 cuts 4e9`, async (t) => {
    t.is((await partition(graphOf(40, cliqueEdges(40, 1e7)), { parts: 2, split })).edgeCut, 4e9);
  });

  test(`${split}: a 27 x 11 grid gives 64 parts of 1 to 5 vertices`, async (t) => {
    const graph = grid(27, 11);
    const sizes = partWeights(graph, (await partition(graph, { parts: 64, split })).labels, 64);
    t.true(sizes.every((size) => size >= 1 && size <= 5));
  });

  test(`${split}: vertex weights move the cut`, async (t) => {
    const graph = graphOf(
      3000,
      pathEdges(3000),
      range(3000).map((v) => (v < 1000 ? 2 : 1)),
    );
    const { labels, edgeCut } = await partition(graph, { parts: 2, split, imbalance: 1 });
    t.is(edgeCut, 1);
    t.true(Math.abs(groupsOf(labels)[0].length - 1000) <= 1);
  });
}

test("median: the largest part is halved next", async (t) => {
  const { labels, edgeCut } = await partition(graphOf(160, pathEdges(160)), {
    parts: 10,
    split: "median",
    method: "lanczos",
  });
  t.is(edgeCut, 9);
  t.deepEqual(
    groupsOf(labels)
      .map((group) => group.length)
      .sort(),
    [10, 10, 10, 10, 20, 20, 20, 20, 20, 20],
  );
});

test("median: the cut stays at the median, however near a better one is", async (t) => {
  const graph = graphOf(22, [...cliqueEdges(10, 1), ...cliqueEdges(12, 1, 10), [0, 10, 1]]);
  t.deepEqual(groupsOf((await partition(graph, { parts: 2, split: "median" })).labels)[0], range(11));
  t.deepEqual(groupsOf((await partition(graph, { parts: 2, split: "normalized-cut" })).labels)[0], range(10));
});

test("balanced: the allowed imbalance, as a ratio or an excess, buys a smaller cut", async (t) => {
  const graph = graphOf(50, [...cliqueEdges(20, 1), ...cliqueEdges(30, 1, 20), [0, 20, 1]]);
  t.is((await partition(graph, { parts: 2 })).imbalance, 1);
  for (const imbalance of [1.25, 0.25]) t.is((await partition(graph, { parts: 2, imbalance })).edgeCut, 1);
});

test("balanced: a grid is cut within a fifth of what straight lines cut", async (t) => {
  const { edgeCut } = await partition(grid(120, 120), { parts: 16 });
  t.true(edgeCut <= 1.2 * 6 * 120, `${edgeCut}`);
});

test("balanced: edge weights steer the cut", async (t) => {
  const edges = gridEdges(80, 40).map(([u, v]) => [u, v, v - u === 1 ? 10 : 1]);
  t.is((await partition(graphOf(3200, edges), { parts: 2 })).edgeCut, 80);
});

test("balanced: a few heavy vertices do not loosen the balance", async (t) => {
  const weights = range(6400).map((v) => (v % 311 === 0 ? 100 : 1));
  const { imbalance } = await partition(graphOf(6400, gridEdges(80, 80), weights), { parts: 8 });
  t.true(imbalance <= 1.03, `${imbalance}`);
});
