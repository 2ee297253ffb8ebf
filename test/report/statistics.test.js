import test from "ava";
import fc from "fast-check";
import { Random } from "../../dist/base/random.js";
import { estimate, meanCurve, spread } from "../../dist/report/statistics.js";

const means = (curve) => curve.map(({ x, mean, seeds }) => [x, mean, seeds]);

test("the interval of a large sample is the normal one", (t) => {
  const values = Array.from({ length: 400 }, (_, i) => (i % 2 ? 1 : -1));
  const { mean, low, high } = estimate(values);
  t.is(mean, 0);
  for (const halfWidth of [-low, high]) t.true(Math.abs(halfWidth - 1.96 / Math.sqrt(400)) < 0.012);
});

test("intervals from ten seeds hold the true mean about nine times in ten", (t) => {
  const random = new Random(1);
  const intervals = Array.from({ length: 400 }, () =>
    estimate(Array.from({ length: 10 }, () => random.normal())),
  );
  const share = intervals.filter(({ low, high }) => low <= 0 && high >= 0).length / intervals.length;
  t.true(share > 0.85 && share < 0.97, String(share));
});

test("an interval lies within its values", (t) => {
  const property = fc.property(fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 1 }), (values) => {
    const { mean, low, high } = estimate(values);
    return Math.min(...values) <= low && low <= mean && mean <= high && high <= Math.max(...values);
  });
  t.notThrows(() => fc.assert(property, { seed: 1 }));
});

test("seeds measured at different steps are interpolated where all were measured", (t) => {
  const curve = meanCurve([
    { xs: [0, 10, 20], ys: [0, 10, 20], finished: true },
    { xs: [5, 15, 25], ys: [1, 1, 1], finished: true },
  ]);
  t.deepEqual(means(curve), [
    [5, 3, 2],
    [10, 5.5, 2],
    [15, 8, 2],
    [20, 10.5, 2],
  ]);
});

test("an unfinished seed counts as far as it got, and does not cut the curve short", (t) => {
  const curve = meanCurve([
    { xs: [1, 2, 3], ys: [2, 2, 2], finished: true },
    { xs: [1], ys: [4], finished: false },
    { xs: [], ys: [], finished: false },
  ]);
  t.deepEqual(means(curve), [
    [1, 3, 2],
    [2, 2, 1],
    [3, 2, 1],
  ]);
});

test("spread keeps both ends", (t) => {
  t.deepEqual(spread([0, 1, 2, 3, 4, 5, 6], 3), [0, 3, 6]);
  t.deepEqual(spread([0, 1], 3), [0, 1]);
});
