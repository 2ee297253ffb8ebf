import { messageOf, UserError } from "../base/errors.js";
import { denseSizesOf } from "./dense-stack.js";
import { readModelFiles } from "./model-files.js";
import { NativeNetwork } from "./native-network.js";
import type { Predictor } from "./network.js";
import { TfjsPredictor } from "./tfjs-predictor.js";
import { loadTfjs } from "./tfjs-runtime.js";

/** Opens what `Backend.save` wrote: on the addon if it is a plain dense stack, and on tfjs otherwise. */
export async function loadPredictor(folder: string): Promise<Predictor> {
  try {
    const artifacts = await readModelFiles(folder);
    const sizes = denseSizesOf(artifacts.modelTopology);
    if (sizes) return new NativeNetwork(sizes, new Float32Array(artifacts.weightData as ArrayBuffer));
    const { tf, layers } = await loadTfjs();
    return new TfjsPredictor(tf, await layers.loadLayersModel(tf.io.fromMemory(artifacts)));
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(`Cannot load the model in ${folder}: ${messageOf(cause).split("\n")[0]}`, { cause });
  }
}
