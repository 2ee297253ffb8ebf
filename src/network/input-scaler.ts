import { Extent } from "../base/extent.js";
import type { Stateful } from "../base/state.js";
import { type AxisEncoding, type Encoding, encodedSize, REPEATING } from "./encoding.js";

export interface InputSettings {
  /** Bins for each axis; 0 gives the scaled value alone. */
  readonly bins?: number;
  /** Fixes the scaling of each axis whose two ends are finite. */
  readonly range?: { readonly low: ArrayLike<number>; readonly high: ArrayLike<number> };
}

export interface ObservationSpace {
  readonly observationSize: number;
  readonly observationCategories?: number;
  /** The first observation holds whole numbers only, which hints at a lattice. */
  readonly startsWhole?: boolean;
}

const BINS_IN_ALL = 64;
const MOST_BINS = 32;
/** Bins let a network draw sharp borders, but with more axes than this it memorises its replay instead. */
const MOST_BINNED_CONTINUOUS_AXES = 3;
const CONTINUOUS_BINS_IN_ALL = 24;
/** Room beyond the range seen, so that the scaling changes seldom. */
const MARGIN = 0.15;

/** Derives the encoding from the observations seen, so that it does not depend on their units. */
export class InputScaler implements Stateful {
  readonly state: { extent: Extent; encoding: Encoding };
  readonly inputSize: number;
  private readonly continuousBins: number;

  constructor(
    { observationSize: size, observationCategories: categories, startsWhole }: ObservationSpace,
    private readonly settings: InputSettings,
  ) {
    const fewAxes = size <= MOST_BINNED_CONTINUOUS_AXES;
    const bins =
      settings.bins ?? (fewAxes || startsWhole ? Math.min(MOST_BINS, Math.floor(BINS_IN_ALL / size)) : 0);
    this.continuousBins = settings.bins ?? (fewAxes ? CONTINUOUS_BINS_IN_ALL / size : 0);
    // An empty range, which the first observation replaces.
    const axes = Array.from({ length: size }, () => ({
      low: 0,
      span: -1,
      origin: 0,
      binWidth: 1,
      binCount: 0,
    }));
    this.state = { extent: new Extent(size), encoding: categories ? { categories } : { bins, axes } };
    this.inputSize = encodedSize(this.state.encoding);
  }

  get encoding(): Encoding {
    return this.state.encoding;
  }

  /** Whether the states are categories or lattice points, and so recur exactly. */
  get discrete(): boolean {
    const { encoding } = this.state;
    return "categories" in encoding || encoding.axes.every((axis) => axis.binCount === REPEATING);
  }

  /** Refits any axis whose range or lattice this observation shows to be wrong. */
  include(values: ArrayLike<number>, offset = 0): void {
    const { extent, encoding } = this.state;
    if ("categories" in encoding) return;
    extent.add(values, offset);
    for (let axis = 0; axis < extent.size; axis++) {
      const { low, span, binWidth, binCount } = encoding.axes[axis];
      const value = values[offset + axis];
      // With many more levels than bins, the order of the values says more than their identity.
      const spacing = extent.levels(axis) <= 2 * encoding.bins ? extent.spacing(axis) : 0;
      const sameLattice = spacing === (binCount === REPEATING ? binWidth : 0);
      // An axis that was constant had no span to go by, and may prove far narrower than was assumed.
      const fits = value >= low && value <= low + span && span <= 2 * this.range(axis).span;
      if (!sameLattice || !fits) encoding.axes[axis] = this.fit(axis, spacing);
    }
  }

  private fit(axis: number, spacing: number): AxisEncoding {
    const { low, span } = this.range(axis);
    if (spacing > 0) {
      return {
        low,
        span,
        origin: this.state.extent.state.anchor[axis],
        binWidth: spacing,
        binCount: REPEATING,
      };
    }
    const binCount = this.continuousBins;
    return { low, span, origin: low, binWidth: span / Math.max(1, binCount - 1), binCount };
  }

  private range(axis: number): { low: number; span: number } {
    const { range } = this.settings;
    const given = range ? range.high[axis] - range.low[axis] : Infinity;
    // Gymnasium writes an open end as the largest single-precision number.
    if (range && given > 0 && given < 1e38) return { low: range.low[axis], span: given };
    const { extent } = this.state;
    const seen = extent.span(axis);
    return { low: extent.state.low[axis] - MARGIN * seen, span: (1 + 2 * MARGIN) * seen };
  }
}
