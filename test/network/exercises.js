import { Random } from "../../dist/base/random.js";

export function randomFloats(length, seed) {
  const random = new Random(seed);
  return Float32Array.from({ length }, () => random.uniform(-1, 1));
}

export function predict(network, inputs) {
  const rows = inputs.length / network.inputSize;
  const outputs = new Float32Array(rows * network.outputSize);
  network.predict(inputs, rows, outputs);
  return outputs;
}

/** Fits fixed random targets by squared error, and gives each update's loss. */
export function regress(network, inputs, updates, learningRate = 1e-3) {
  const rows = inputs.length / network.inputSize;
  const targets = randomFloats(rows * network.outputSize, 99);
  const outputs = new Float32Array(targets.length);
  return Array.from({ length: updates }, () => {
    network.forward(inputs, rows, outputs);
    const errors = outputs.map((output, i) => output - targets[i]);
    network.applyGradient(
      errors.map((error) => error / rows),
      learningRate,
    );
    return errors.reduce((sum, error) => sum + error * error, 0) / errors.length;
  });
}

export function largestDifference(a, b) {
  return a.length === b.length
    ? a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0)
    : Infinity;
}

/** A model with the layers that differ between training and play, and one whose gradient wasm lacks. */
export const convolutional =
  ({ sequential, layers }) =>
  ({ inputSize, outputSize }) =>
    sequential({
      layers: [
        layers.reshape({ inputShape: [inputSize], targetShape: [inputSize, 1] }),
        layers.conv1d({ filters: 8, kernelSize: 3, activation: "tanh" }),
        layers.flatten(),
        layers.batchNormalization({ momentum: 0.8 }),
        layers.dropout({ rate: 0.05 }),
        layers.dense({ units: outputSize }),
      ],
    });
