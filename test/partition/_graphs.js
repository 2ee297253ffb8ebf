import { graphFromEdges } from "../../dist/graph.js";

export const SPLITS = ["balanced", "normalized-cut", "median"];

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** Each edge is [source, target] or [source, target, weight]. */
export function graphOf(vertexCount, edges, vertexWeights) {
  return graphFromEdges({
    vertexCount,
    sources: edges.map((edge) => edge[0]),
    targets: edges.map((edge) => edge[1]),
    weights: edges[0]?.length === 3 ? edges.map((edge) => edge[2]) : undefined,
    vertexWeights,
  });
}

export const pathEdges = (count, first = 0) => range(count - 1).map((v) => [first + v, first + v + 1]);

export const cliqueEdges = (count, weight, first = 0) =>
  range(count).flatMap((u) => range(u).map((v) => [first + u, first + v, weight]));

export const star = (count) =>
  graphOf(
    count,
    range(count - 1).map((leaf) => [0, leaf + 1]),
  );

export function gridEdges(width, height) {
  const edges = [];
  for (let v = 0; v < width * height; v++) {
    if (v % width > 0) edges.push([v - 1, v]);
    if (v >= width) edges.push([v - width, v]);
  }
  return edges;
}

export const grid = (width, height) => graphOf(width * height, gridEdges(width, height));

export function partWeights(graph, labels, parts) {
  const weights = Array(parts).fill(0);
  for (const [v, label] of labels.entries()) weights[label] += graph.vertexWeights?.[v] ?? 1;
  return weights;
}

/** The measures, straight from their definitions. */
export function recompute(graph, labels, parts) {
  const [cuts, volumes] = [Array(parts).fill(0), Array(parts).fill(0)];
  for (const [v, label] of labels.entries()) {
    for (let e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
      volumes[label] += graph.weights?.[e] ?? 1;
      if (labels[graph.neighbors[e]] !== label) cuts[label] += graph.weights?.[e] ?? 1;
    }
  }
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const weights = partWeights(graph.vertexWeights?.some(Boolean) ? graph : {}, labels, parts);
  return {
    edgeCut: sum(cuts) / 2,
    normalizedCut: sum(cuts.map((cut, part) => (cut ? cut / volumes[part] : 0))),
    imbalance: (Math.max(...weights) * parts) / sum(weights),
  };
}

/** The vertices of each part, in an order that does not depend on how the parts are numbered. */
export const groupsOf = (labels) =>
  [...new Set(labels)].map((part) => range(labels.length).filter((v) => labels[v] === part));
