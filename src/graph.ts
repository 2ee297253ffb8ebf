export { UserError } from "./base/errors.js";
export { type EdgeList, graphFromEdges } from "./graph/from-edges.js";
export type { Graph } from "./graph/graph.js";
