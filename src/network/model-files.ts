import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { io } from "@tensorflow/tfjs-core";
import { replaceFile } from "../base/replace-file.js";

const modelFile = "model.json";
const weightsFile = "weights.bin";

/** Each file is replaced whole, and model.json last, so that it never names weights that are not there. */
export async function writeModelFiles(folder: string, artifacts: io.ModelArtifacts): Promise<void> {
  const model: io.ModelJSON = {
    format: "layers-model",
    generatedBy: "spectral-hdqn",
    modelTopology: artifacts.modelTopology as object,
    weightsManifest: [{ paths: [weightsFile], weights: artifacts.weightSpecs ?? [] }],
  };
  await mkdir(folder, { recursive: true });
  await replaceFile(join(folder, weightsFile), Buffer.from(artifacts.weightData as ArrayBuffer));
  await replaceFile(join(folder, modelFile), JSON.stringify(model));
}

export async function readModelFiles(folder: string): Promise<io.ModelArtifacts> {
  const { modelTopology, weightsManifest }: io.ModelJSON = JSON.parse(
    await readFile(join(folder, modelFile), "utf8"),
  );
  const weightSpecs = weightsManifest.flatMap((group) => group.weights);
  const bytes = await readFile(join(folder, weightsFile));
  const expected = weightSpecs.reduce((sum, { shape }) => sum + shape.reduce((a, b) => a * b, 4), 0);
  if (bytes.length !== expected) throw new Error(`${weightsFile} has ${bytes.length} bytes, not ${expected}`);
  return { modelTopology, weightSpecs, weightData: Uint8Array.from(bytes).buffer };
}
