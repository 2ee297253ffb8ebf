import type { Network } from "./network.js";

export interface NetworkShape {
  readonly inputSize: number;
  readonly outputSize: number;
}

/**
 * Builds a new tfjs layers model from `[inputSize]` to `[outputSize]` on every call. The model is typed by
 * its shape, because tfjs's own declarations do not compile without `skipLibCheck`.
 */
export type ModelFactory = (shape: NetworkShape) => { readonly layers: readonly object[] };

export interface NetworkSpec extends NetworkShape {
  /** The widths of the default model: dense layers with ReLU, and a linear output. */
  readonly hidden: readonly number[];
  readonly seed: number;
  /** Replaces the default model. */
  readonly model?: ModelFactory;
}

export type BackendName = "native" | "tfjs";

export interface Backend {
  readonly name: BackendName;
  /** What does the arithmetic: "avx512", "avx2" or "portable"; "tfjs-node" or "wasm". */
  readonly engine: string;
  create(spec: NetworkSpec): Network;
  /** Writes model.json and weights.bin, which `tf.loadLayersModel` opens. */
  save(network: Network, folder: string): Promise<void>;
}
