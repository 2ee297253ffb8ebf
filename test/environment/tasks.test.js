import { readFileSync } from "node:fs";
import test from "ava";
import { checkEnvironment, resolveEnvironment } from "../../dist/index.js";
import { agrees, replay, TASKS } from "./recordings.js";

const recordings = JSON.parse(readFileSync(new URL("gymnasium.json", import.meta.url), "utf8"));

for (const id of TASKS) {
  const recording = recordings[id];

  test(`${id} repeats Gymnasium's episodes`, async (t) => {
    t.true(recording.episodes.some(({ terminated }) => terminated));
    await replay(t, id, recording.episodes);
  });

  test(`${id} has Gymnasium's spaces and limit, and passes the checker`, async (t) => {
    const factory = await resolveEnvironment(id);
    const { actionCount, maxEpisodeSteps, bounds } = factory();
    t.like(recording, { actionCount, maxEpisodeSteps });
    t.true(agrees(bounds.low, recording.low.map(Number)));
    t.true(agrees(bounds.high, recording.high.map(Number)));
    t.notThrows(() => checkEnvironment(factory));
  });

  test(`${id} starts in Gymnasium's range`, async (t) => {
    const environment = (await resolveEnvironment(id))();
    const starts = Array.from(
      { length: 2000 },
      (_, seed) => environment.reset(seed) && [...environment.state],
    );
    const extremes = (pick) => starts[0].map((_, i) => pick(...starts.map((start) => start[i])));
    t.true(agrees(extremes(Math.min), recording.lowestStart, 1e-3));
    t.true(agrees(extremes(Math.max), recording.highestStart, 1e-3));
  });
}

test("the car stops dead at the wall, and the flag counts only while it moves forward", async (t) => {
  const car = (await resolveEnvironment("MountainCar-v0"))();
  car.state.set([-1.19, -0.05]);
  t.deepEqual([...car.step(0).observation], [-1.2, 0]);
  car.state.set([0.58, -0.01]);
  t.false(car.step(1).terminated);
  car.state.set([0.49, 0.02]);
  t.true(car.step(1).terminated);
});
