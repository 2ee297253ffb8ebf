import * as Plot from "@observablehq/plot";
import { colorOf } from "../kit/chart.js";
import type { Axis, Columns } from "../report-data.js";

export type Point = readonly [x: number, y: number];

const MOST_LATTICE_CELLS = 40_000;

/**
 * The state space as seen along two of a run's axes. An observation of one number has no second axis, so
 * each picture puts a quantity of its own there.
 */
export class Plane {
  private readonly shown: readonly Axis[];
  /** Whole-number states, such as a maze's, are drawn as tiles. */
  private readonly isLattice: boolean;

  constructor(
    axes: readonly Axis[],
    private readonly indices: readonly number[],
  ) {
    this.shown = indices.map((index) => axes[index]);
    const cells = this.shown.reduce((count, { low, high }) => count * (high - low + 1), 1);
    this.isLattice =
      !this.isLine && this.shown.every((axis) => axis.wholeNumbers) && cells <= MOST_LATTICE_CELLS;
  }

  get isLine(): boolean {
    return this.shown.length === 1;
  }

  /** `heights` places the states of a line. */
  points(states: Columns, heights: readonly number[]): Point[] {
    const [xs, ys = heights] = this.project(states);
    return xs.map((x, i) => [x, ys[i]]);
  }

  /** Picks this plane's entries from a list with one for each axis. */
  project<Entry>(entries: readonly Entry[]): Entry[] {
    return this.indices.map((index) => entries[index]);
  }

  /** `heightName` labels the vertical of a line. */
  layout(width: number, heightName: string): Plot.PlotOptions {
    const [x, y] = this.shown;
    const wholeTicks = (value: number): string => (Number.isInteger(value) ? String(value) : "");
    return {
      height: Math.round(Math.min(480, (this.isLattice ? 1 : 0.78) * width)),
      x: { ...this.scale(x), ticks: width / 90 },
      y: y
        ? { ...this.scale(y), reverse: y.name === "row" }
        : { label: heightName, inset: 8, tickFormat: wholeTicks, tickSize: 0 },
    };
  }

  /** One mark for each state, sized so that together they fill what they cover. */
  cells(
    points: readonly Point[],
    width: number,
    style: Plot.MarkOptions,
    fullCount = points.length,
  ): Plot.Markish {
    if (this.isLattice) {
      const edge = (axis: number, offset: number) => (point: Point) => point[axis] + offset;
      const edges = { x1: edge(0, -0.5), x2: edge(0, 0.5), y1: edge(1, -0.5), y2: edge(1, 0.5) };
      return Plot.rect(points, { ...edges, shapeRendering: "crispEdges", ...style });
    }
    const r = Math.min(width / 90, Math.max(1, (0.3 * width) / Math.sqrt(fullCount)));
    return Plot.dot(points, { r, ...style });
  }

  regions(
    states: Columns,
    labels: readonly number[],
    width: number,
    style: Plot.MarkOptions = {},
    fullCount?: number,
  ): Plot.Markish {
    return this.cells(this.points(states, labels), width, { fill: labels.map(colorOf), ...style }, fullCount);
  }

  private scale({ name, low, high }: Axis): Plot.ScaleOptions {
    const margin = this.isLattice ? 0.5 : 0.02 * (high - low || 1);
    return { label: name, domain: [low - margin, high + margin] };
  }
}
