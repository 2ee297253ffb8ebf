import type { RunRecord, TaskDescription } from "../experiment/run-record.js";
import { measureAxes } from "./axes.js";
import type { Series } from "./statistics.js";

const CELLS = 1024;
const POINTS = 100;

/** Lays one grid over all of a task's runs, and gives a function that counts a run's cells over time. */
export function coverageCounter(
  task: TaskDescription,
  records: readonly RunRecord[],
): (record: RunRecord) => Series {
  const axes = measureAxes(
    task,
    records.flatMap(({ firstVisits }) => firstVisits.states),
  );
  const bins = Math.max(2, Math.round(CELLS ** (1 / axes.length)));
  const cellOf = (state: readonly number[]): string =>
    axes
      .map(({ index, low, high, wholeNumbers }) =>
        wholeNumbers
          ? state[index]
          : Math.min(bins - 1, Math.floor((bins * (state[index] - low)) / (high - low || 1))),
      )
      .join();

  return ({ firstVisits, walkSteps, trainingSteps, finished }) => {
    const xs = Array.from({ length: POINTS + 1 }, (_, i) =>
      Math.round((i * (walkSteps + trainingSteps)) / POINTS),
    );
    const cells = new Set<string>();
    let visit = 0;
    const ys = xs.map((steps) => {
      for (; firstVisits.steps[visit] <= steps; visit++) cells.add(cellOf(firstVisits.states[visit]));
      return cells.size;
    });
    return { xs, ys, finished };
  };
}
