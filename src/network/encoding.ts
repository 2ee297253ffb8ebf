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

/** Keeps a stray value, far outside the range, from wrecking the weights. */
const LARGEST_INPUT = 10;

export function encodedSize(encoding: Encoding): number {
  return "categories" in encoding ? encoding.categories : encoding.axes.length * (1 + encoding.bins);
}

/** Encodes the chosen `rows` of row-major observations into the first rows of `inputs`. */
export function encode(
  encoding: Encoding,
  observations: ArrayLike<number>,
  rows: Int32Array,
  inputs: Float32Array,
): void {
  const width = encodedSize(encoding);
  inputs.fill(0, 0, rows.length * width);
  if ("categories" in encoding) {
    for (let place = 0; place < rows.length; place++) inputs[place * width + observations[rows[place]]] = 1;
    return;
  }
  const { bins, axes } = encoding;
  const size = axes.length;
  // Axis by axis, the loops are short enough for the processor to overlap their cache misses.
  for (let axis = 0; axis < size; axis++) {
    const { low, span, origin, binWidth, binCount } = axes[axis];
    const first = axis * (1 + bins);
    const scale = 2 / span;
    for (let place = 0; place < rows.length; place++) {
      const scaled = (observations[rows[place] * size + axis] - low) * scale - 1;
      inputs[place * width + first] =
        Math.abs(scaled) <= LARGEST_INPUT ? scaled : Math.sign(scaled) * LARGEST_INPUT;
    }
    if (binCount === 0) continue;
    for (let place = 0; place < rows.length; place++) {
      let position = (observations[rows[place] * size + axis] - origin) / binWidth;
      if (binCount === REPEATING) position -= bins * Math.floor(position / bins);
      else position = Math.min(Math.max(position, 0), binCount - 1);
      // Rounding can leave a wrapped position equal to `bins`.
      const below = position < bins ? position | 0 : bins - 1;
      const firstBin = place * width + first + 1;
      inputs[firstBin + below] = 1 - (position - below);
      inputs[firstBin + (below + 1 < bins ? below + 1 : 0)] += position - below;
    }
  }
}

const FIRST_ROW = Int32Array.of(0);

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
  at(observation: ArrayLike<number>): Float32Array {
    encode(this.source.encoding, observation, FIRST_ROW, this.inputs);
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
