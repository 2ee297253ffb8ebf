import test from "ava";
import fc from "fast-check";
import { eigenpairs, laplacian } from "../../dist/graph.js";
import { FAMILIES, graphOf, path, randomGraph, WEIGHTINGS } from "./_graphs.js";
import { assertEigenpairs, denseLaplacian, denseValues } from "./_reference.js";

const kinds = fc.constantFrom("combinatorial", "normalized");
const recipes = (smallest, largest, weightings = Object.keys(WEIGHTINGS)) =>
  fc.record({
    family: fc.constantFrom(...Object.keys(FAMILIES)),
    weighting: fc.constantFrom("none", ...weightings),
    size: fc.noBias(fc.integer({ min: smallest, max: largest })),
    seed: fc.nat(),
  });
const requests = fc.record({
  count: fc.constantFrom(2, 3, 6, 16, 40),
  kind: kinds,
  tolerance: fc.constantFrom(1e-2, 1e-6, 1e-9),
  seed: fc.nat(),
});

/** Checks the pairs that `method` finds against the values that `reference` gives. */
async function checkMethod(t, method, graphs, numRuns, reference) {
  const property = fc.asyncProperty(graphs, requests, async (recipe, request) => {
    const graph = randomGraph(recipe);
    const options = { ...request, method, count: Math.min(request.count, graph.vertexCount) };
    assertEigenpairs(graph, options, await eigenpairs(graph, options), await reference(graph, options));
  });
  await t.notThrowsAsync(fc.assert(property, { seed: 1, numRuns }));
}

const dense = (graph, { kind, count }) => denseValues(graph, kind, count);

for (const method of ["auto", "dense", "shift-invert", "multilevel"]) {
  test(`${method} agrees with a dense solve`, (t) => checkMethod(t, method, recipes(2, 140), 80, dense));
}

test("lanczos agrees with a dense solve", (t) =>
  checkMethod(t, "lanczos", recipes(2, 240, ["mild"]), 50, dense));

test("multilevel agrees with shift-invert on graphs of several levels", (t) =>
  checkMethod(t, "multilevel", recipes(300, 900), 30, async (graph, options) => {
    return (await eigenpairs(graph, { ...options, method: "shift-invert" })).values;
  }));

test("a vector's sign does not depend on the method or the seed", async (t) => {
  const { vectors: expected } = await eigenpairs(path(300), { count: 4, method: "dense" });
  for (const [seed, method] of ["lanczos", "shift-invert", "multilevel"].entries()) {
    const { vectors } = await eigenpairs(path(300), { count: 4, method, seed });
    t.true(
      vectors.every(
        (vector, k) => vector[0] > 0 && vector.every((x, v) => Math.abs(x - expected[k][v]) < 1e-5),
      ),
    );
  }
});

test("laplacian holds the entries of the definition, in rising columns", (t) => {
  const property = fc.property(recipes(2, 40), kinds, (recipe, kind) => {
    const graph = randomGraph(recipe);
    const { size, offsets, columns, values } = laplacian(graph, { kind });
    t.is(size, graph.vertexCount);
    return denseLaplacian(graph, kind).every((row, v) => {
      const stored = [...columns.subarray(offsets[v], offsets[v + 1])];
      const isClose = (column, i) => Math.abs(values[offsets[v] + i] / row[column] - 1) < 1e-12;
      return (
        stored.join() === [...row.keys()].filter((column) => row[column]).join() && stored.every(isClose)
      );
    });
  });
  fc.assert(property, { seed: 1 });
});

test("a self-loop leaves no trace in the Laplacian", (t) => {
  t.deepEqual(
    [
      ...laplacian(
        graphOf(2, [
          [0, 1],
          [1, 1],
        ]),
      ).values,
    ],
    [1, -1, -1, 1],
  );
});
