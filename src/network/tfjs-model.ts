import type { Tensor, Variable } from "@tensorflow/tfjs-core";
import type { LayersModel } from "@tensorflow/tfjs-layers";
import { messageOf, UserError } from "../base/errors.js";
import { Random } from "../base/random.js";
import type { ModelFactory, NetworkShape } from "./backend.js";

/** tfjs has no global seed: its unseeded initialisers and dropout draw theirs from `Math.random`. */
export function withSeed<Result>(seed: number, synchronousWork: () => Result): Result {
  const original = Math.random;
  const random = new Random(seed);
  Math.random = () => random.next();
  try {
    return synchronousWork();
  } finally {
    Math.random = original;
  }
}

const built = new WeakSet<LayersModel>();

/** Calls a user's factory, and checks what it gives. */
export function buildModel(
  factory: ModelFactory,
  { inputSize, outputSize }: NetworkShape,
  seed: number,
): LayersModel {
  let model: LayersModel;
  try {
    model = withSeed(seed, () => factory({ inputSize, outputSize })) as LayersModel;
  } catch (cause) {
    throw new UserError(`The model factory failed: ${messageOf(cause).split("\n")[0]}`, { cause });
  }
  if (!Array.isArray(model?.inputs) || !Array.isArray(model.outputs)) {
    throw new UserError("The model factory must return a tfjs layers model, such as tf.sequential(...)");
  }
  // A shared model would make a target network the same thing as the one that it steadies.
  if (built.has(model)) throw new UserError("The model factory must build a new model on every call");
  built.add(model);
  const shapes = (ends: LayersModel["inputs"]): string =>
    ends.map(({ shape }) => `[${shape.slice(1)}]`).join();
  const found = `${shapes(model.inputs)} to ${shapes(model.outputs)}`;
  const needed = `[${inputSize}] to [${outputSize}]`;
  if (found === needed) return model;
  model.dispose();
  throw new UserError(
    `The model maps ${found}, but must map ${needed}. Use the factory's inputSize and outputSize`,
  );
}

export function variablesOf(weights: LayersModel["weights"]): Variable[] {
  return weights.map((weight) => weight.read() as Variable);
}

/** The tensors' values, end to end. */
export function flatten(tensors: readonly Tensor[]): Float32Array {
  const values = new Float32Array(tensors.reduce((count, { size }) => count + size, 0));
  let offset = 0;
  for (const tensor of tensors) {
    values.set(tensor.dataSync(), offset);
    offset += tensor.size;
  }
  return values;
}
