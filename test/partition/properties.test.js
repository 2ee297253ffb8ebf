import test from "ava";
import fc from "fast-check";
import { Random } from "../../dist/base/random.js";
import { measurePartition, partition } from "../../dist/graph.js";
import { graphOf, partWeights, range, recompute, SPLITS } from "./_graphs.js";

const WEIGHTS = {
  none: undefined,
  counts: (random) => 1 + random.below(9),
  spread: (random) => 10 ** random.uniform(-4, 4),
  sparse: (random) => (random.below(4) ? 0 : random.next()),
};

/** From edgeless to dense, and from local to random with hubs. */
const requests = fc
  .record({
    size: fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 41, max: 1200 })),
    density: fc.constantFrom(0, 0.4, 1, 2, 5),
    reach: fc.constantFrom(3, 30, 1e6),
    hubs: fc.boolean(),
    edgeWeights: fc.constantFrom(...Object.keys(WEIGHTS)),
    vertexWeights: fc.constantFrom("none", ...Object.keys(WEIGHTS)),
    parts: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 10, max: 150 })),
    imbalance: fc.constantFrom(undefined, 1, 1.5),
    seed: fc.nat(),
  })
  .map(({ size, density, reach, hubs, edgeWeights, vertexWeights, parts, imbalance, seed }) => {
    const random = new Random(seed);
    const edges = range(Math.floor(size * density)).map(() => {
      const source = Math.floor(size * random.next() ** (hubs ? 5 : 1));
      const edge = [source, (source + 1 + random.below(reach)) % size];
      return WEIGHTS[edgeWeights] ? [...edge, WEIGHTS[edgeWeights](random)] : edge;
    });
    const graph = graphOf(
      size,
      edges,
      WEIGHTS[vertexWeights] && range(size).map(() => WEIGHTS[vertexWeights](random)),
    );
    return { graph, options: { parts: Math.min(parts, size), imbalance, seed } };
  });

const forAll = (check) =>
  fc.assert(fc.asyncProperty(requests, check), { seed: 1, numRuns: 200, endOnFailure: true });

function checkMeasures(t, actual, expected) {
  for (const [name, value] of Object.entries(expected)) {
    t.true(Math.abs(actual[name] - value) <= 1e-10 * value, `${name} is ${actual[name]}, not ${value}`);
  }
}

function checkTree(t, node, labels) {
  const { firstPart, partCount, vertexCount, children } = node;
  t.is(vertexCount, labels.filter((label) => label >= firstPart && label < firstPart + partCount).length);
  if (!children) return t.is(partCount, 1);
  const [first, second] = children;
  t.deepEqual(
    [first.firstPart, second.firstPart, first.partCount + second.partCount],
    [firstPart, firstPart + first.partCount, partCount],
  );
  for (const child of children) checkTree(t, child, labels);
}

for (const split of SPLITS) {
  test(`${split}: every part is used, and the measures and the tree follow from the labels`, (t) =>
    forAll(async ({ graph, options }) => {
      const result = await partition(graph, { ...options, split });
      t.deepEqual([...new Set(result.labels.toSorted())], range(options.parts));
      checkMeasures(t, result, recompute(graph, result.labels, options.parts));
      t.like(result.tree, { firstPart: 0, partCount: options.parts });
      checkTree(t, result.tree, result.labels);
    }));

  test(`${split}: the thread count does not change the labels`, (t) =>
    forAll(async ({ graph, options }) => {
      const [one, three] = await Promise.all(
        [1, 3].map((threads) => partition(graph, { ...options, split, threads })),
      );
      t.is(one.labels.join(), three.labels.join());
    }));
}

test("balanced: no part is over the limit", (t) =>
  forAll(async ({ graph, options }) => {
    const { parts, imbalance = 1.03 } = options;
    const weights = partWeights(graph, (await partition(graph, options)).labels, parts);
    const mean = weights.reduce((a, b) => a + b) / parts;
    const always = graph.vertexWeights ? mean + Math.max(...graph.vertexWeights) : Math.ceil(mean);
    t.true(Math.max(...weights) <= Math.max(always, imbalance * mean) * (1 + 1e-12));
  }));

test("measurePartition follows the definitions for any labels", (t) =>
  forAll(async ({ graph, options: { parts, seed } }) => {
    const random = new Random(seed);
    const labels = range(graph.vertexCount).map(() => random.below(parts));
    checkMeasures(t, await measurePartition(graph, labels, { parts }), recompute(graph, labels, parts));
    checkMeasures(
      t,
      await measurePartition(graph, labels),
      recompute(graph, labels, Math.max(...labels) + 1),
    );
  }));
