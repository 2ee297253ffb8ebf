import test from "ava";
import { evaluate } from "../../dist/index.js";
import { trainInScratch } from "../support/runs.js";

test("the default options learn Gymnasium's Taxi, whose observation is an id", async (t) => {
  const options = { environment: "gym:Taxi-v3", python: process.env.PYTHON, steps: 60_000, evalEvery: 0 };
  const { folder } = await trainInScratch(t, options);
  t.true((await evaluate(folder)).terminationRate > 0.9);
});
