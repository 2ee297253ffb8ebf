import { chart } from "../kit/chart.js";
import { card, legend } from "../kit/elements.js";
import { formatCompact } from "../kit/format.js";
import type { RunDetail } from "../report-data.js";
import type { Plane } from "./plane.js";

const EARLY_TO_LATE = ["#f3d34a", "#6cc566", "#23988b", "#35608d", "#46206e"];

export function visitsCard(
  { steps, states }: NonNullable<RunDetail["firstVisits"]>,
  plane: Plane,
): HTMLElement {
  // Each colour takes an equal share of the cells, since most are found early.
  const shareOf = (visit: number): number => Math.floor((visit * EARLY_TO_LATE.length) / steps.length);
  const fill = steps.map((_, visit) => EARLY_TO_LATE[shareOf(visit)]);
  const entries = [...new Set(fill)].map((color) => ({
    color,
    name: `by ${formatCompact(steps[fill.lastIndexOf(color)])}`,
  }));
  const points = plane.points(states, steps);
  return card(
    "States reached",
    "Coloured by the step of the first visit.",
    chart((width) => ({
      ...plane.layout(width, "step"),
      marks: [plane.cells(points.toReversed(), width, { fill: fill.toReversed() })],
    })),
    legend(entries),
  );
}
