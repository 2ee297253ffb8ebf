import { createRequire } from "node:module";
import type * as Core from "@tensorflow/tfjs-core";
import type * as Layers from "@tensorflow/tfjs-layers";
import {
  addTensorMethods,
  lendCpuKernelsToWasm,
  removeWasmCrashHandlers,
  transposeBeforeMultiplying,
} from "./wasm-repairs.js";

export interface TfjsRuntime {
  readonly tf: typeof Core;
  readonly layers: typeof Layers;
  readonly engine: "tfjs-node" | "wasm";
}

// tfjs is CommonJS, and `import` would scan its megabytes of source for export names first.
const require = createRequire(import.meta.url);

let runtime: Promise<TfjsRuntime> | undefined;

/** Loads tfjs on first use, on tfjs-node if it is installed and works, and on wasm otherwise. */
export function loadTfjs(): Promise<TfjsRuntime> {
  runtime ??= startTfjsNode().catch(startWasm);
  return runtime;
}

async function startTfjsNode(): Promise<TfjsRuntime> {
  const path = require.resolve("@tensorflow/tfjs-node");
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // tfjs-node calls this, and Node 23 removed it.
  require("node:util").isNullOrUndefined ??= (value: unknown): boolean => value == null;
  const tfjs: typeof Core & typeof Layers = require(path);
  if (!(await tfjs.setBackend("tensorflow"))) throw new Error("TensorFlow did not start");
  return { tf: tfjs, layers: tfjs, engine: "tfjs-node" };
}

async function startWasm(): Promise<TfjsRuntime> {
  const tf: typeof Core = require("@tensorflow/tfjs-core");
  const layers: typeof Layers = require("@tensorflow/tfjs-layers");
  require("@tensorflow/tfjs-backend-wasm");
  await tf.setBackend("wasm");
  removeWasmCrashHandlers();
  lendCpuKernelsToWasm(tf, new (require("@tensorflow/tfjs-backend-cpu").MathBackendCPU)());
  addTensorMethods(tf);
  transposeBeforeMultiplying(tf);
  return { tf, layers, engine: "wasm" };
}
