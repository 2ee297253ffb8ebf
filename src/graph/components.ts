import type { Graph } from "./graph.js";

/** The number of connected components. An isolated vertex is one. */
export function countComponents({ vertexCount, offsets, neighbors }: Graph): number {
  // Union-find reads the rows in order, which is kinder to the cache than a search.
  const parents = new Int32Array(vertexCount);
  let count = vertexCount;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    parents[vertex] = vertex;
    let root = vertex;
    for (let entry = offsets[vertex]; entry < offsets[vertex + 1]; entry++) {
      const other = neighbors[entry] < vertex ? rootOf(parents, neighbors[entry]) : root;
      if (other === root) continue;
      parents[Math.max(root, other)] = Math.min(root, other);
      root = Math.min(root, other);
      count--;
    }
  }
  return count;
}

function rootOf(parents: Int32Array, start: number): number {
  let vertex = start;
  while (parents[vertex] !== vertex) {
    parents[vertex] = parents[parents[vertex]];
    vertex = parents[vertex];
  }
  return vertex;
}
