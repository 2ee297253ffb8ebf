import * as Plot from "@observablehq/plot";
import { chart, colorOf } from "../kit/chart.js";
import { card, columns } from "../kit/elements.js";
import { formatNumber } from "../kit/format.js";
import type { RunDetail } from "../report-data.js";
import type { Plane, Point } from "./plane.js";
import { Player } from "./player.js";
import { finalPartition } from "./regions.js";

type Episode = NonNullable<RunDetail["episode"]>;

// A car that faces right, standing on the origin.
const CAR = `<path d="M-21-7v-8l6-2 5-8h15l7 8 9 2v8z" fill="#dd4b4f"/><path d="M-11-17l3-5h11l5 5z" fill="white"/>
<circle cx="-11" cy="-6" r="5"/><circle cx="12" cy="-6" r="5"/>`;
const FLAG = `<path d="M0 0v-40" stroke="currentColor" stroke-width="2"/><path d="M1-40l20 7-20 7z" fill="#e6bd2e"/>`;
const DOT = `<circle r="7" stroke="white" stroke-width="2.5"/>`;
const FLAG_POSITION = 0.5;

export function isMountainCar(taskName: string): boolean {
  return /^(gym:)?MountainCar-v\d+$/.test(taskName);
}

export function replayCard(taskName: string, run: RunDetail, episode: Episode, plane: Plane): HTMLElement {
  const player = new Player(episode.steps);
  const isCar = isMountainCar(taskName);
  const kind = episode.greedy ? "One episode of greedy play" : "The last training episode";
  return card(
    "Replay",
    `${kind}, with return ${formatNumber(episode.totalReward)}${isCar ? " (the paper's Figure 1)" : ""}.`,
    columns(isCar && hillChart(episode.states[0], player), pathChart(run, episode, plane, player)),
    player.controls,
  );
}

function hillChart(positions: readonly number[], player: Player): HTMLElement {
  const onHill = (position: number): Point => [position, Math.sin(3 * position)];
  const hill = Array.from({ length: 96 }, (_, i) => onHill(-1.27 + 0.02 * i));
  return chart(
    (width) => ({
      height: Math.round(0.78 * width),
      marginLeft: 12,
      x: { label: "position", ticks: width / 90 },
      y: { axis: null, domain: [-1.25, 1.4] },
      marks: [
        Plot.areaY(hill, { x: "0", y1: -1.25, y2: "1", fill: "#dfeee3" }),
        Plot.line(hill, { stroke: "#2f7d55", strokeWidth: 2 }),
      ],
    }),
    (plot) => {
      addSprite(plot, FLAG)(onHill(FLAG_POSITION));
      const moveCar = addSprite(plot, CAR);
      player.watch("hill", (frame) => moveCar(onHill(positions[frame]), onHill(positions[frame] + 0.001)));
    },
  );
}

function pathChart(
  { regions, firstVisits }: RunDetail,
  episode: Episode,
  plane: Plane,
  player: Player,
): HTMLElement {
  const path = plane.points(episode.states, episode.steps);
  const backdrop = (width: number): Plot.Markish => {
    if (plane.isLine) return [];
    if (!regions)
      return firstVisits && plane.cells(plane.points(firstVisits.states, []), width, { fill: "#dde2e9" });
    const { centers, labels } = finalPartition(regions);
    return plane.regions(centers, labels, width, {
      fill: labels.map((label) => `color-mix(in srgb, ${colorOf(label)} 40%, white)`),
    });
  };
  return chart(
    (width) => ({
      ...plane.layout(width, "step"),
      marks: [backdrop(width), Plot.line(path, { strokeWidth: 1.25, strokeOpacity: 0.65 })],
    }),
    (plot) => {
      const moveDot = addSprite(plot, DOT);
      player.watch("path", (frame) => moveDot(path[frame]));
    },
  );
}

/** Adds fixed SVG `markup` to a plot, and gives a function that moves it to a point, turned towards another. */
function addSprite(plot: Plot.Plot & Element, markup: string): (at: Point, towards?: Point) => void {
  const sprite = plot.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "g"));
  sprite.classList.add("sprite");
  sprite.innerHTML = markup;
  const pixels = ([x, y]: Point): Point => [plot.scale("x")?.apply(x), plot.scale("y")?.apply(y)];
  return (at, towards = at) => {
    const [[x, y], [aheadX, aheadY]] = [pixels(at), pixels(towards)];
    const degrees = (Math.atan2(aheadY - y, aheadX - x) * 180) / Math.PI;
    sprite.setAttribute("transform", `translate(${x} ${y}) rotate(${degrees})`);
  };
}
