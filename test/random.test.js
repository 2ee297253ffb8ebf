import test from "ava";
import { deriveSeed, Random } from "../dist/base/random.js";

test("a copied state continues the same stream", (t) => {
  const [original, copy] = [new Random(1), new Random(2)];
  t.not(original.next(), copy.next());
  copy.state.set(original.state);
  t.is(original.next(), copy.next());
});

test("normal draws have mean 0 and variance 1", (t) => {
  const random = new Random(3);
  const draws = Array.from({ length: 100_000 }, () => random.normal());
  const moment = (power) => draws.reduce((sum, x) => sum + x ** power, 0) / draws.length;
  t.true(Math.abs(moment(1)) < 0.01);
  t.true(Math.abs(moment(2) - 1) < 0.02);
});

test("derived seeds differ by part and by order", (t) => {
  const seeds = [[1, 2], [2, 1], [1, "a"], [1, "b"], [1], [0, 0]].map((parts) => deriveSeed(...parts));
  t.is(new Set(seeds).size, seeds.length);
});
