/** Everything that changes as a network trains: weights and optimiser moments. */
export interface NetworkState {
  readonly weights: Float32Array;
  readonly optimizer: Float32Array;
  readonly updateCount: number;
}

/** A function from rows of inputs to rows of outputs. Batches are row-major, and arrays may be oversized. */
export interface Predictor {
  readonly inputSize: number;
  readonly outputSize: number;
  predict(inputs: Float32Array, rows: number, outputs: Float32Array): void;
  dispose(): void;
}

/** What a backend provides. Losses and targets are written once, above this interface. */
export interface Network extends Predictor {
  /** Predicts, and remembers the batch for `applyGradient`. `predict` may be called in between. */
  forward(inputs: Float32Array, rows: number, outputs: Float32Array): void;
  /** Takes one Adam step, given the loss's gradient with respect to the outputs of the last `forward`. */
  applyGradient(outputGradient: Float32Array, learningRate: number): void;
  /** Copies the weights of a network of the same shape and backend. */
  copyWeightsFrom(source: Network): void;
  snapshot(): NetworkState;
  restore(state: NetworkState): void;
}
