import { availableParallelism } from "node:os";
import * as v from "valibot";
import { UserError } from "../base/errors.js";
import { wholeNumber } from "../base/validation.js";
import type { Graph } from "../graph/graph.js";

const LAPLACIAN_KINDS = ["combinatorial", "normalized"] as const;
export type LaplacianKind = (typeof LAPLACIAN_KINDS)[number];

export const METHODS = ["auto", "dense", "lanczos", "shift-invert", "multilevel"] as const;
export type Method = (typeof METHODS)[number];

export const kindSchema = v.optional(v.picklist(LAPLACIAN_KINDS), "combinatorial");
export const methodSchema = v.optional(v.picklist(METHODS), "auto");
export const threadsSchema = v.optional(wholeNumber(1, 1024), (): number => availableParallelism());

/** The addon checks the rest of a graph. */
export function vertexCountOf(graph: Graph): number {
  if (typeof graph?.vertexCount === "number") return graph.vertexCount;
  throw new UserError("Expected a graph. Make one with graphFromEdges or readGraph");
}
