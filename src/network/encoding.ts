import { UserError } from "../base/errors.js";
import type { Predictor } from "./network.js";

export interface AxisEncoding {
  low: number;
  span: number;
  /** Where the first bin lies, and how far apart the bins are. */
  origin: number;
  binWidth: number;
  /** How many bins a continuous axis uses, or `REPEATING`. */
  binCount: number;
}

/** The bins of a lattice axis repeat, so that a value beyond the range seen still has one to itself. */
export const REPEATING = -1;

/**
 * How an observation becomes a network's input. A category is one-hot. Each other axis gives its value
 * scaled to [-1, 1], then `bins` numbers in which the two nearest bins share a weight of 1.
 */
export type Encoding = { categories: number } | { bins: number; axes: AxisEncoding[] };

export function encodedSize(encoding: Encoding): number {
  return "categories" in encoding ? encoding.categories : encoding.axes.length * (1 + encoding.bins);
}

/** Writes the observation at `offset` into `inputs` at `start`, which must hold zeros. */
export function encode(
  encoding: Encoding,
  values: ArrayLike<number>,
  offset: number,
  inputs: Float32Array,
  start: number,
): void {
  if ("categories" in encoding) {
    inputs[start + values[offset]] = 1;
    return;
  }
  const { bins, axes } = encoding;
  for (let index = 0; index < axes.length; index++) {
    const { low, span, origin, binWidth, binCount } = axes[index];
    const value = values[offset + index];
    const first = start + index * (1 + bins);
    inputs[first] = (2 * (value - low)) / span - 1;
    if (binCount === 0) continue;
    let position = (value - origin) / binWidth;
    if (binCount === REPEATING) position -= bins * Math.floor(position / bins);
    else position = Math.min(Math.max(position, 0), binCount - 1);
    // Rounding can leave a wrapped position equal to `bins`.
    const below = position < bins ? position | 0 : bins - 1;
    inputs[first + 1 + below] = 1 - (position - below);
    inputs[first + 1 + (below + 1 < bins ? below + 1 : 0)] += position - below;
  }
}

/** A network as a function of one raw observation. */
export class ObservationFunction {
  private readonly inputs: Float32Array;
  private readonly outputs: Float32Array;

  /** `source.encoding` is read at each call, since it follows the data during training. */
  constructor(
    private readonly predictor: Predictor,
    private readonly source: { readonly encoding: Encoding },
  ) {
    this.inputs = new Float32Array(predictor.inputSize);
    this.outputs = new Float32Array(predictor.outputSize);
  }

  /** The result is overwritten by the next call. */
  at(values: ArrayLike<number>, offset = 0): Float32Array {
    encode(this.source.encoding, values, offset, this.inputs.fill(0), 0);
    this.predictor.predict(this.inputs, 1, this.outputs);
    return this.outputs;
  }
}

/** Passes on an observation from outside, if the encoding can take it. */
export function checked(encoding: Encoding, observation: ArrayLike<number>): ArrayLike<number> {
  const size = "categories" in encoding ? 1 : encoding.axes.length;
  if (observation?.length !== size) {
    throw new UserError(
      `The observation must be an array of ${size} numbers, but has ${observation?.length ?? "no length"}`,
    );
  }
  for (let axis = 0; axis < size; axis++) {
    if (!Number.isFinite(observation[axis]))
      throw new UserError(`observation[${axis}] is ${observation[axis]}, not a finite number`);
  }
  const id = observation[0];
  if ("categories" in encoding && !(Number.isInteger(id) && id >= 0 && id < encoding.categories)) {
    throw new UserError(`The observation must be a whole number below ${encoding.categories}, but is ${id}`);
  }
  return observation;
}
