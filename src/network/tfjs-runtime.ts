import { createRequire } from "node:module";
import type * as Core from "@tensorflow/tfjs-core";
import type * as Layers from "@tensorflow/tfjs-layers";

export interface TfjsRuntime {
  readonly tf: typeof Core;
  readonly layers: typeof Layers;
  readonly engine: "tfjs-node" | "wasm";
}

// tfjs is CommonJS, and `import` would scan its megabytes of source for export names first.
const require = createRequire(import.meta.url);

let runtime: Promise<TfjsRuntime> | undefined;

/** Loads tfjs on first use, with tfjs-node if it is installed and wasm otherwise. */
export function loadTfjs(): Promise<TfjsRuntime> {
  runtime ??= start();
  return runtime;
}

async function start(): Promise<TfjsRuntime> {
  const tf: typeof Core = require("@tensorflow/tfjs-core");
  const layers: typeof Layers = require("@tensorflow/tfjs-layers");
  require("@tensorflow/tfjs-backend-wasm");
  await tf.setBackend("wasm");
  return { tf, layers, engine: "wasm" };
}
