import { mean } from "../base/arrays.js";
import { Random } from "../base/random.js";
import type { CurvePoint, Estimate } from "./report-data.js";

const RESAMPLES = 1000;
const MOST_CURVE_POINTS = 120;

/** The mean with its 95% percentile bootstrap interval. */
export function estimate(values: readonly number[]): Estimate {
  const center = mean(values);
  if (values.every((value) => value === values[0])) return { mean: center, low: center, high: center };
  // The same resamples at every point of a curve keep its band smooth.
  const random = new Random(0);
  const means = new Float64Array(RESAMPLES);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    let total = 0;
    for (let draw = 0; draw < values.length; draw++) total += values[random.below(values.length)];
    means[resample] = total / values.length;
  }
  means.sort();
  return { mean: center, low: means[0.025 * RESAMPLES], high: means[0.975 * RESAMPLES - 1] };
}

/** One seed's measurements, with `xs` ascending. */
export interface Series {
  readonly xs: readonly number[];
  readonly ys: readonly number[];
  readonly finished: boolean;
}

/** The mean over seeds, which are interpolated where they were measured at different places. */
export function meanCurve(allSeries: readonly Series[]): CurvePoint[] {
  const series = allSeries.filter(({ xs }) => xs.length > 0);
  const start = Math.max(...series.map(({ xs }) => xs[0]));
  const end = commonEnd(series);
  const measured = new Set(
    series.flatMap(({ xs }) => xs.filter((x) => x >= Math.min(start, end) && x <= end)),
  );
  const places = [...measured].sort((a, b) => a - b);
  return spread(places, MOST_CURVE_POINTS).map((x) => {
    const values = series.flatMap((one) => valueAt(one, x) ?? []);
    return { x, seeds: values.length, ...estimate(values) };
  });
}

/** Where the first finished seed ends: beyond it, the mean would describe only those that lasted. */
function commonEnd(series: readonly Series[]): number {
  const ends = (some: readonly Series[]): number[] => some.map(({ xs }) => xs[xs.length - 1]);
  const finished = series.filter((one) => one.finished);
  return finished.length > 0 ? Math.min(...ends(finished)) : Math.max(...ends(series));
}

function valueAt({ xs, ys }: Series, x: number): number | undefined {
  const after = xs.findIndex((place) => place >= x);
  if (xs[after] === x) return ys[after];
  if (after <= 0) return undefined;
  const share = (x - xs[after - 1]) / (xs[after] - xs[after - 1]);
  return ys[after - 1] + share * (ys[after] - ys[after - 1]);
}

/** At most `count` evenly spaced items, the first and the last among them. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}
