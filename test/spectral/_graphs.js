import { Random } from "../../dist/base/random.js";
import { cliqueEdges, graphOf, gridEdges, pathEdges, range } from "../partition/_graphs.js";

export { cliqueEdges, graphOf, grid, gridEdges, pathEdges, range, star } from "../partition/_graphs.js";

export const path = (count) => graphOf(count, pathEdges(count));
export const cycle = (count) => graphOf(count, [...pathEdges(count), [0, count - 1]]);
export const clique = (count) => graphOf(count, cliqueEdges(count, 1));

/** The edges of a cycle times a cycle: most eigenvalues occur four or eight times. */
export function torusEdges(side) {
  const wrapped = range(side).flatMap((i) => [
    [i, side * (side - 1) + i],
    [i * side, i * side + side - 1],
  ]);
  return [...gridEdges(side, side), ...wrapped];
}

export const hypercubeEdges = (dimension) =>
  range(2 ** dimension).flatMap((v) => range(dimension).map((bit) => [v, v ^ (1 << bit)]));

/** A union of random perfect matchings. The few that coincide leave some vertices an edge short. */
export function regularEdges(count, degree, seed) {
  const random = new Random(seed);
  const order = range(count);
  return range(degree).flatMap(() => {
    for (let i = count - 1; i > 0; i--) {
      const j = random.below(i + 1);
      [order[i], order[j]] = [order[j], order[i]];
    }
    return range(count >> 1).map((i) => [order[2 * i], order[2 * i + 1]]);
  });
}

const treeEdges = (count, parentOf) => range(count - 1).map((v) => [v + 1, parentOf(v + 1)]);
const randomEdges = (count, edgeCount, random) =>
  range(edgeCount).map(() => [random.below(count), random.below(count)]);

/** Equal copies of one random graph, each tied to a hub or to the next in a ring. */
function copiesEdges(count, random, tie) {
  const size = 2 + random.below(12);
  const copies = Math.floor((count - 1) / size);
  const piece = [...treeEdges(size, (v) => random.below(v)), ...randomEdges(size, size, random)];
  return range(copies).flatMap((copy) => [
    ...piece.map((edge) => edge.map((v) => 1 + copy * size + v)),
    [1 + copy * size, tie === "hub" ? 0 : 1 + ((copy + 1) % copies) * size],
  ]);
}

/** Kinds of graph on at most `count` vertices; the vertices that one leaves out are isolated. */
export const FAMILIES = {
  sparse: (count, random) => randomEdges(count, count * 2, random),
  scattered: (count, random) => randomEdges(count, count, random),
  crowded: (count, random) => randomEdges(count, count * 12, random),
  tree: (count, random) => treeEdges(count, (v) => random.below(v)),
  binaryTree: (count) => treeEdges(count, (v) => (v - 1) >> 1),
  hubs: (count, random) => treeEdges(count, (v) => random.below(Math.min(v, 3))),
  regular: (count, random) => regularEdges(count, 5, random.below(1e9)),
  grid: (count) => gridEdges(Math.floor(Math.sqrt(count)), Math.floor(Math.sqrt(count))),
  torus: (count) => torusEdges(Math.floor(Math.sqrt(count))),
  hypercube: (count) => hypercubeEdges(Math.floor(Math.log2(count))),
  clique: (count) => cliqueEdges(Math.min(count, 90), 1),
  lollipop: (count) => [...cliqueEdges(count >> 2, 1), ...pathEdges(count)],
  flower: (count, random) => copiesEdges(count, random, "hub"),
  ring: (count, random) => copiesEdges(count, random, "ring"),
};

export const WEIGHTINGS = {
  none: () => 1,
  mild: (random) => random.uniform(0.5, 2),
  spread: (random) => 10 ** random.uniform(-2.5, 2.5),
  wide: (random) => 10 ** random.uniform(-8, 8),
  bridged: (random) => (random.next() < 0.1 ? 1e-12 : 1),
  kernel: (random) => Math.exp(-((25 * random.next() ** 3) ** 2)),
};

export function randomGraph({ family, weighting, size, seed }) {
  const random = new Random(seed);
  const edges = FAMILIES[family](size, random);
  const weighted = edges.map(([u, v]) =>
    weighting === "none" ? [u, v] : [u, v, WEIGHTINGS[weighting](random)],
  );
  // Vertices that no edge reaches would mostly test the zeros.
  const used = edges.reduce((most, [u, v]) => Math.max(most, u + 1, v + 1), 1);
  return graphOf(used, weighted);
}
