export { UserError } from "./base/errors.js";
export type { GraphFormat } from "./graph/formats/names.js";
export { type EdgeList, graphFromEdges } from "./graph/from-edges.js";
export type { Graph } from "./graph/graph.js";
export { type GraphFile, type ReadGraphOptions, type ReadingNotes, readGraph } from "./graph/read.js";
export { measurePartition, type PartitionMeasures } from "./partition/measures.js";
export type { PartitionOptions, PartitionPhase, PartitionProgress, Split } from "./partition/options.js";
export { type Partition, partition } from "./partition/partition.js";
export type { SplitTree } from "./partition/tree.js";
export {
  type EigenpairOptions,
  type Eigenpairs,
  eigenpairs,
  type FiedlerOptions,
  type FiedlerPair,
  fiedler,
} from "./spectral/eigenpairs.js";
export { type Laplacian, type LaplacianOptions, laplacian } from "./spectral/laplacian.js";
export type { LaplacianKind, Method } from "./spectral/options.js";
