import * as v from "valibot";
import { UserError } from "../base/errors.js";
import { numberIn, seedSchema, signalSchema, validate, wholeNumber } from "../base/validation.js";
import type { Graph } from "../graph/graph.js";
import { type Method, methodSchema, threadsSchema, vertexCountOf } from "../spectral/options.js";

export const SPLITS = ["balanced", "normalized-cut", "median"] as const;
export type Split = (typeof SPLITS)[number];

export type PartitionPhase = "coarsen" | "bisect" | "refine";

export interface PartitionProgress {
  /** The phase that is about to run. */
  readonly phase: PartitionPhase;
  /** How many parts there are so far. */
  readonly partCount: number;
}

export interface PartitionOptions {
  readonly parts: number;
  /** The default is "balanced". */
  readonly split?: Split;
  /** For "balanced": the most that a part may weigh over the mean, as a ratio (1.03, the default) or an excess (0.03). */
  readonly imbalance?: number;
  /** For "median" and "normalized-cut": the eigensolver. */
  readonly method?: Method;
  readonly seed?: number;
  /** The labels do not depend on it. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: PartitionProgress) => void;
}

export type PartitionSettings = PartitionOptions & Required<Omit<PartitionOptions, "signal" | "onProgress">>;

const optionsSchema = v.strictObject({
  parts: wholeNumber(1),
  split: v.optional(v.picklist(SPLITS), "balanced"),
  imbalance: v.optional(
    v.pipe(
      numberIn(0),
      v.transform((value) => (value < 1 ? 1 + value : value)),
    ),
    1.03,
  ),
  method: methodSchema,
  seed: v.optional(seedSchema, 0),
  threads: threadsSchema,
  signal: v.optional(signalSchema),
  onProgress: v.optional(v.function()),
});

export function settingsFor(graph: Graph, options: PartitionOptions): PartitionSettings {
  const settings = validate(optionsSchema, options);
  checkDivisible(graph, settings.parts);
  return settings;
}

export function checkDivisible(graph: Graph, parts: number): void {
  const vertexCount = vertexCountOf(graph);
  const { weightsPerVertex = 1 } = graph;
  if (vertexCount === 0) throw new UserError("The graph is empty: it has no vertices to divide");
  if (parts > vertexCount) {
    throw new UserError(
      `Cannot make ${parts} parts from ${vertexCount} vertices. Ask for at most ${vertexCount}`,
    );
  }
  if (weightsPerVertex > 1) {
    throw new UserError(
      `The graph has ${weightsPerVertex} weights for each vertex, and only one can be balanced. Read it with --ignore-weights (ignoreWeights: true)`,
    );
  }
}
