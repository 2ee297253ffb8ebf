export type InstructionSet = "avx512" | "avx2" | "portable";

/** 0: the weights. 1 and 2: Adam's running means of the gradient and of its square. */
export type DensePart = 0 | 1 | 2;

/** Dense layers with ReLU between them and a linear output. Batches are row-major. */
export interface DenseStack {
  predict(inputs: Float32Array, rows: number, outputs: Float32Array): void;
  forward(inputs: Float32Array, rows: number, outputs: Float32Array): void;
  /** `step` holds 1 - beta1, 1 - beta2, the step size and epsilon. */
  applyGradient(outputGradient: Float32Array, step: Float32Array): void;
  copyWeightsFrom(source: DenseStack): void;
  /** `values` holds each layer's kernel (inputs x outputs) and then its bias, as tfjs orders them. */
  read(part: DensePart, values: Float32Array): void;
  write(part: DensePart, values: Float32Array): void;
  dispose(): void;
}

export interface DenseBinding {
  /** Those that this processor has, fastest first. */
  instructionSets(): InstructionSet[];
  /** `sizes` runs from the inputs to the outputs. All weights start at zero. */
  DenseStack: new (
    sizes: Int32Array,
    instructionSet: InstructionSet,
  ) => DenseStack;
}
