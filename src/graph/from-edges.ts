import * as v from "valibot";
import { UserError } from "../base/errors.js";
import { validate, wholeNumber } from "../base/validation.js";
import { assembleGraph, type EdgeList } from "./assemble.js";
import type { Graph } from "./graph.js";
import { MAX_LISTED_EDGES, MAX_VERTICES } from "./limits.js";

export type { EdgeList };

const numbers = v.custom<ArrayLike<number>>(
  (value) => typeof value === "object" && value !== null && Number.isInteger(Object(value).length),
  "expected an array or a typed array",
);

const edgeListSchema = v.strictObject({
  vertexCount: wholeNumber(0, MAX_VERTICES),
  sources: numbers,
  targets: numbers,
  weights: v.optional(numbers),
  vertexWeights: v.optional(numbers),
});

/**
 * An undirected graph with sorted neighbours. Self-loops are dropped. Without weights, a pair is one edge
 * however often it is listed. With weights, repeats in one direction add up, the edge takes the larger of
 * its two directions, and weight 0 is no edge.
 */
export function graphFromEdges(edges: EdgeList): Graph {
  const { vertexCount, sources, targets, weights, vertexWeights } = validate(edgeListSchema, edges, "field");
  if (sources.length > MAX_LISTED_EDGES) {
    throw new UserError(`${sources.length} edges are over the limit of ${MAX_LISTED_EDGES}`);
  }
  requireLength("targets", targets, sources.length, "source");
  requireVertices("sources", sources, vertexCount);
  requireVertices("targets", targets, vertexCount);
  if (weights) {
    requireLength("weights", weights, sources.length, "source");
    requireWeights("weights", weights);
  }
  if (vertexWeights) {
    requireLength("vertexWeights", vertexWeights, vertexCount, "vertex");
    requireWeights("vertexWeights", vertexWeights);
  }
  return assembleGraph(edges).graph;
}

function requireLength(name: string, values: ArrayLike<number>, length: number, owner: string): void {
  if (values.length === length) return;
  throw new UserError(`${name} has ${values.length} entries, but needs ${length}: one for each ${owner}`);
}

function requireVertices(name: string, vertices: ArrayLike<number>, vertexCount: number): void {
  for (let i = 0; i < vertices.length; i++) {
    const vertex = vertices[i];
    if (Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount) continue;
    throw new UserError(
      `${name}[${i}] is ${show(vertex)}, but vertices are whole numbers from 0 to vertexCount - 1 (${vertexCount - 1})`,
    );
  }
}

function requireWeights(name: string, weights: ArrayLike<number>): void {
  for (let i = 0; i < weights.length; i++) {
    if (Number.isFinite(weights[i]) && weights[i] >= 0) continue;
    throw new UserError(`${name}[${i}] is ${show(weights[i])}, but weights are finite numbers, 0 or more`);
  }
}

function show(value: unknown): string {
  return typeof value === "number" ? String(value) : `of type ${typeof value}`;
}
