import * as Plot from "@observablehq/plot";
import { colorOf } from "../kit/chart.js";
import type { Axis, Columns } from "../report-data.js";

export type Point = readonly [x: number, y: number];

const MOST_LATTICE_CELLS = 40_000;
/** States lie on a grid when they fill at least this share of the one that their coordinates span. */
const LEAST_GRID_FILL = 1 / 8;

/**
 * The state space as seen along two of a run's axes. An observation of one number has no second axis, so
 * each picture puts a quantity of its own there.
 */
export class Plane {
  private readonly shown: readonly Axis[];
  /** Both axes are whole numbers, as in a maze. */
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
        ? { ...this.scale(y), ticks: 7, reverse: y.name === "row" }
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
    const tile = this.isLine ? undefined : this.tileSize(points);
    if (tile) {
      const edge = (axis: number, side: number) => (point: Point) => point[axis] + (side * tile[axis]) / 2;
      const edges = { x1: edge(0, -1), x2: edge(0, 1), y1: edge(1, -1), y2: edge(1, 1) };
      return Plot.rect(points, { ...edges, shapeRendering: "crispEdges", clip: true, ...style });
    }
    const r = Math.min(5, width / 70, Math.max(1, (0.3 * width) / Math.sqrt(fullCount)));
    return Plot.dot(points, { r, clip: true, ...style });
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

  /** The spacing of the grid that `points` lie on, if they do. */
  private tileSize(points: readonly Point[]): number[] | undefined {
    if (this.isLattice) return [1, 1];
    const levels = [0, 1].map((axis) =>
      [...new Set(points.map((point) => point[axis]))].sort((a, b) => a - b),
    );
    const isGrid = points.length >= LEAST_GRID_FILL * levels[0].length * levels[1].length;
    if (!isGrid || levels.some(({ length }) => length < 4)) return undefined;
    return levels.map((values) => {
      const gaps = values
        .slice(1)
        .map((value, i) => value - values[i])
        .sort((a, b) => a - b);
      // Rounding makes the gaps uneven, and a tile that is too small leaves a seam.
      return gaps.findLast((gap) => gap < 1.5 * gaps[gaps.length >> 1]) as number;
    });
  }

  private scale({ name, low, high }: Axis): Plot.ScaleOptions {
    const margin = this.isLattice ? 0.5 : 0.02 * (high - low || 1);
    return { label: name, domain: [low - margin, high + margin] };
  }
}
