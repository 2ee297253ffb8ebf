import test from "ava";
import fc from "fast-check";
import { countComponents } from "../../dist/graph/components.js";
import { graphFromEdges } from "../../dist/graph.js";
import { fuzzing } from "../support/files.js";

const listings = fc.integer({ min: 1, max: 60 }).chain((vertexCount) => {
  const edge = fc.tuple(fc.nat(vertexCount - 1), fc.nat(vertexCount - 1), fc.constantFrom(0, 0.1, 0.7, 3));
  return fc.record({
    vertexCount: fc.constant(vertexCount),
    edges: fc.array(edge, { maxLength: 900, size: "max" }),
  });
});

function build(vertexCount, edges, isWeighted) {
  const [sources, targets, weights] = [0, 1, 2].map((part) => edges.map((edge) => edge[part]));
  return graphFromEdges({ vertexCount, sources, targets, weights: isWeighted ? weights : undefined });
}

test("rows are sorted, and match a dense matrix built by the rules", (t) => {
  const property = fc.property(listings, fc.boolean(), ({ vertexCount, edges }, isWeighted) => {
    const sums = Array.from({ length: vertexCount }, () => new Array(vertexCount).fill(0));
    for (const [u, v, weight] of edges) if (u !== v) sums[u][v] = isWeighted ? sums[u][v] + weight : 1;
    const expected = sums.map((row, u) =>
      row.map((sum, v) => [v, Math.max(sum, sums[v][u])]).filter(([, w]) => w),
    );
    const { offsets, neighbors, weights, edgeCount } = build(vertexCount, edges, isWeighted);
    const rows = expected.map((_, u) =>
      Array.from(neighbors.subarray(offsets[u], offsets[u + 1]), (v, i) => [
        v,
        weights?.[offsets[u] + i] ?? 1,
      ]),
    );
    t.is(JSON.stringify(rows), JSON.stringify(expected));
    t.is(2 * edgeCount, neighbors.length);
  });
  fc.assert(property, fuzzing(150));
});

test("components are counted as merging labels counts them", (t) => {
  const property = fc.property(listings, ({ vertexCount, edges }) => {
    const few = edges.slice(0, vertexCount);
    let labels = Array.from({ length: vertexCount }, (_, vertex) => vertex);
    for (const [u, v] of few) labels = labels.map((label) => (label === labels[u] ? labels[v] : label));
    t.is(countComponents(build(vertexCount, few, false)), new Set(labels).size);
  });
  fc.assert(property, fuzzing(100));
});

test("a hub listed backwards is sorted without quadratic work", (t) => {
  const targets = Int32Array.from({ length: 1e6 }, (_, index) => 1e6 - index);
  const { neighbors } = graphFromEdges({ vertexCount: 1e6 + 1, sources: new Int32Array(1e6), targets });
  t.true(neighbors.subarray(0, 1e6).every((neighbor, index) => neighbor === index + 1));
});

test("mistakes are named", (t) => {
  const edge = { vertexCount: 2, sources: [0], targets: [1] };
  const cases = [
    [{ targets: [2] }, /targets\[0\] is 2/],
    [{ sources: [0.5] }, /sources\[0\] is 0.5/],
    [{ sources: ["0"] }, /of type string/],
    [{ targets: [] }, /targets has 0 entries/],
    [{ weights: [-1] }, /weights\[0\] is -1/],
    [{ weights: [NaN] }, /weights\[0\] is NaN/],
    [{ vertexWeights: [1] }, /one for each vertex/],
    [{ vertexCount: 5e9 }, /vertexCount/],
    [{ weight: [1] }, /Unknown field "weight"/],
    [{ sources: [0, 0], targets: [1, 1], weights: [1e308, 1e308] }, /overflow/],
  ];
  for (const [change, message] of cases)
    t.throws(() => graphFromEdges({ ...edge, ...change }), { name: "UserError", message });
});
