import type { Graph } from "./graph.js";

export interface EdgeList {
  readonly vertexCount: number;
  readonly sources: ArrayLike<number>;
  readonly targets: ArrayLike<number>;
  readonly weights?: ArrayLike<number>;
  readonly vertexWeights?: ArrayLike<number>;
}

export function graphFromEdges({ vertexCount, sources, targets, weights, vertexWeights }: EdgeList): Graph {
  const rows = Array.from({ length: vertexCount }, () => new Map<number, number>());
  for (let i = 0; i < sources.length; i++) {
    const [u, v] = [sources[i], targets[i]];
    if (u === v || weights?.[i] === 0) continue;
    rows[u].set(v, (rows[u].get(v) ?? 0) + (weights?.[i] ?? 1));
  }
  for (const [u, row] of rows.entries()) {
    for (const [v, weight] of row) rows[v].set(u, Math.max(weight, rows[v].get(u) ?? 0));
  }
  const offsets = new Int32Array(vertexCount + 1);
  for (const [u, row] of rows.entries()) offsets[u + 1] = offsets[u] + row.size;
  return {
    vertexCount,
    edgeCount: offsets[vertexCount] / 2,
    offsets,
    neighbors: Int32Array.from(rows.flatMap((row) => [...row.keys()])),
    weights: weights && Float64Array.from(rows.flatMap((row) => [...row.values()])),
    vertexWeights: vertexWeights && Float64Array.from(vertexWeights),
  };
}
