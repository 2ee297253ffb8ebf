import type { io } from "@tensorflow/tfjs-core";
import type { DenseStack, InstructionSet } from "../../native/binding/dense.js";
import { addon } from "../base/addon.js";
import { momentsOf, prepareAdamStep } from "./adam.js";
import { checkState } from "./checks.js";
import { denseArtifacts, type LayerSizes, weightCountOf } from "./dense-stack.js";
import type { Network, NetworkState } from "./network.js";

const part = { weights: 0, means: 1, squares: 2 } as const;

export function fastestInstructionSet(): InstructionSet {
  return addon().instructionSets()[0];
}

/** A plain dense stack, trained by the addon. */
export class NativeNetwork implements Network {
  readonly inputSize: number;
  readonly outputSize: number;
  private readonly stack: DenseStack;
  private readonly step = new Float32Array(4);
  private updateCount = 0;

  constructor(
    private readonly sizes: LayerSizes,
    weights: Float32Array,
    instructionSet: InstructionSet = fastestInstructionSet(),
  ) {
    this.inputSize = sizes[0];
    this.outputSize = sizes[sizes.length - 1];
    this.stack = new (addon().DenseStack)(Int32Array.from(sizes), instructionSet);
    this.stack.write(part.weights, weights);
  }

  predict(inputs: Float32Array, rows: number, outputs: Float32Array): void {
    this.stack.predict(inputs, rows, outputs);
  }

  forward(inputs: Float32Array, rows: number, outputs: Float32Array): void {
    this.stack.forward(inputs, rows, outputs);
  }

  applyGradient(outputGradient: Float32Array, learningRate: number): void {
    prepareAdamStep(this.step, this.updateCount + 1, learningRate);
    this.stack.applyGradient(outputGradient, this.step);
    this.updateCount++;
  }

  copyWeightsFrom(source: Network): void {
    if (!(source instanceof NativeNetwork)) {
      throw new TypeError("source must be a network of the same shape and backend");
    }
    this.stack.copyWeightsFrom(source.stack);
  }

  snapshot(): NetworkState {
    const weights = new Float32Array(weightCountOf(this.sizes));
    const optimizer = new Float32Array(2 * weights.length);
    const { means, squares } = momentsOf(optimizer);
    this.stack.read(part.weights, weights);
    this.stack.read(part.means, means);
    this.stack.read(part.squares, squares);
    return { weights, optimizer, updateCount: this.updateCount };
  }

  restore(state: NetworkState): void {
    checkState(state, weightCountOf(this.sizes));
    const { means, squares } = momentsOf(state.optimizer);
    this.stack.write(part.weights, state.weights);
    this.stack.write(part.means, means);
    this.stack.write(part.squares, squares);
    this.updateCount = state.updateCount;
  }

  async artifacts(): Promise<io.ModelArtifacts> {
    return denseArtifacts(this.sizes, this.snapshot().weights);
  }

  dispose(): void {
    this.stack.dispose();
  }
}
