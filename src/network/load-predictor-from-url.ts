import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import { loadLayersModel } from "@tensorflow/tfjs-layers";
import { messageOf, UserError } from "../base/errors.js";
import type { Predictor } from "./network.js";
import { TfjsPredictor } from "./tfjs-predictor.js";

/** For browsers: needs neither Node nor the addon. It runs on the page's tfjs backend, or on plain JavaScript. */
export async function loadPredictorFromUrl(modelJsonUrl: string | URL): Promise<Predictor> {
  await tf.ready();
  try {
    return new TfjsPredictor(tf, await loadLayersModel(tf.io.http(String(modelJsonUrl))));
  } catch (cause) {
    throw new UserError(`Cannot load the model at ${modelJsonUrl}: ${messageOf(cause)}`, { cause });
  }
}
