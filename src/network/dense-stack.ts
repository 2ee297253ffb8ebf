import type { io } from "@tensorflow/tfjs-core";
import { UserError } from "../base/errors.js";
import { Random } from "../base/random.js";
import type { NetworkSpec } from "./backend.js";

/** The sizes of a plain dense stack, from its inputs to its outputs. */
export type LayerSizes = readonly number[];

const maxWeights = 2 ** 27;

export function weightCountOf(sizes: LayerSizes): number {
  return sizes.slice(1).reduce((count, outputs, layer) => count + (sizes[layer] + 1) * outputs, 0);
}

export function defaultSizes({ inputSize, hidden, outputSize }: NetworkSpec): LayerSizes {
  const sizes = [inputSize, ...hidden, outputSize];
  if (!sizes.every((size) => Number.isInteger(size) && size > 0)) {
    throw new UserError(`Layer sizes must be positive whole numbers, but are ${sizes.join(", ")}`);
  }
  if (weightCountOf(sizes) > maxWeights) {
    throw new UserError(`Layers of ${sizes.join(", ")} need over ${maxWeights} weights. Use narrower layers`);
  }
  return sizes;
}

/** Uniform within 1 / sqrt(inputs), biases too: with zero biases every ReLU would bend at the origin. */
export function initialWeights(sizes: LayerSizes, seed: number): Float32Array {
  const random = new Random(seed);
  const weights = new Float32Array(weightCountOf(sizes));
  for (let layer = 1, at = 0; layer < sizes.length; layer++) {
    const bound = 1 / Math.sqrt(sizes[layer - 1]);
    const end = at + (sizes[layer - 1] + 1) * sizes[layer];
    while (at < end) weights[at++] = random.uniform(-bound, bound);
  }
  return weights;
}

interface DenseLayer {
  readonly name: string;
  readonly units: number;
  readonly activation: "relu" | "linear";
}

export function denseLayers(sizes: LayerSizes): DenseLayer[] {
  return sizes.slice(1).map((units, layer) => ({
    name: `dense_${layer + 1}`,
    units,
    activation: layer + 2 < sizes.length ? "relu" : "linear",
  }));
}

/** A stack in tfjs's saved form. Writing it here spares a native run the import of tfjs. */
export function denseArtifacts(sizes: LayerSizes, weights: Float32Array): io.ModelArtifacts {
  const layers = denseLayers(sizes);
  const input = { batch_input_shape: [null, sizes[0]], dtype: "float32" };
  const configs = layers.map((layer, index) => ({
    class_name: "Dense",
    config: index === 0 ? { ...layer, ...input } : layer,
  }));
  return {
    modelTopology: { class_name: "Sequential", config: { name: "network", layers: configs } },
    weightSpecs: layers.flatMap(({ name, units }, index): io.WeightsManifestEntry[] => [
      { name: `${name}/kernel`, shape: [sizes[index], units], dtype: "float32" },
      { name: `${name}/bias`, shape: [units], dtype: "float32" },
    ]),
    weightData: weights.buffer as ArrayBuffer,
  };
}

interface SavedLayer {
  readonly class_name: string;
  readonly inbound_nodes?: readonly unknown[];
  readonly config: Readonly<Record<string, unknown>> & { readonly batch_input_shape?: readonly number[] };
}

/** The sizes of a model in tfjs's saved form, if the native step would compute and train it as tfjs does. */
export function denseSizesOf(topology: unknown): LayerSizes | undefined {
  const all = (topology as { config?: { layers?: readonly SavedLayer[] } } | undefined)?.config?.layers ?? [];
  const inputShape = all[0]?.config.batch_input_shape;
  const layers = all.filter((layer) => layer.class_name !== "InputLayer");
  if (inputShape?.length !== 2 || layers.length === 0) return undefined;
  const sizes = [inputShape[1], ...layers.map(({ config }) => config.units as number)];
  const isPlain = denseLayers(sizes).every(({ activation }, index) =>
    isPlainDense(layers[index], activation),
  );
  return isPlain ? sizes : undefined;
}

function isPlainDense({ class_name, config, inbound_nodes = [] }: SavedLayer, activation: string): boolean {
  return (
    class_name === "Dense" &&
    inbound_nodes.length <= 1 &&
    config.activation === activation &&
    config.use_bias !== false &&
    config.trainable !== false &&
    Object.entries(config).every(([key, value]) => !/_(regularizer|constraint)$/.test(key) || value == null)
  );
}
