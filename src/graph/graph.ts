/** An undirected graph in CSR form: each edge is stored in both directions, and there are no self-loops. */
export interface Graph {
  readonly vertexCount: number;
  readonly edgeCount: number;
  /** The neighbours of `v` are `neighbors[offsets[v]]` up to, but not including, `neighbors[offsets[v + 1]]`. */
  readonly offsets: Int32Array;
  readonly neighbors: Int32Array;
  /** A positive weight for each entry of `neighbors`; absent when every edge weighs 1. */
  readonly weights?: Float64Array;
  /** Absent when every vertex weighs 1. */
  readonly vertexWeights?: Float64Array;
  /** How many weights the file gave each vertex; `vertexWeights` holds the first. */
  readonly weightsPerVertex?: number;
}
