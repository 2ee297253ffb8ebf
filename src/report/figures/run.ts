import { type Child, columns, element, menu, section } from "../kit/elements.js";
import type { RunDetail, TaskReport } from "../report-data.js";
import { goalCards } from "./goals.js";
import { Plane } from "./plane.js";
import { bottleneckCard, classifierCard, historyCard, partitionCard } from "./regions.js";
import { isMountainCar, replayCard } from "./replay.js";
import { visitsCard } from "./visits.js";

/** The pictures of one run at a time. */
export function runSection({ name, runs }: TaskReport): HTMLElement {
  const body = element("div", "");
  const show = (index: number): void => body.replaceChildren(runView(name, runs[index]));
  show(0);
  return section(
    runs.length > 1 ? "Inside one run" : "Inside the run",
    menu(
      "Run",
      runs.map((run) => run.name),
      show,
    ),
    body,
  );
}

function runView(taskName: string, run: RunDetail): HTMLElement {
  const names = run.axes.map(({ name }) => name);
  if (names.length === 0) return element("p", "", "This run stopped before it saw a state.");
  const chosen = names.join() === "row,column" ? [1, 0] : [0, 1].slice(0, names.length);
  const body = element("div", "");
  const draw = (): void =>
    body.replaceChildren(element("div", "stack", ...pictures(taskName, run, new Plane(run.axes, chosen))));
  const axisMenu = (label: string, side: number): Child => {
    const choose = (index: number): void => {
      chosen[side] = index;
      draw();
    };
    return menu(label, names, choose, chosen[side]);
  };
  draw();
  const note = element("p", "", `Two of the observation's ${run.observationSize} numbers are drawn.`);
  return element(
    "div",
    "stack",
    names.length > 2 && element("div", "controls", axisMenu("Across", 0), axisMenu("Up", 1), note),
    body,
  );
}

function pictures(taskName: string, run: RunDetail, plane: Plane): Child[] {
  const { episode, regions, firstVisits, goals } = run;
  const replay = episode && replayCard(taskName, run, episode, plane);
  const visits = firstVisits && visitsCard(firstVisits, plane);
  const bottlenecks = regions && bottleneckCard(regions, run.axes);
  // The car's replay fills a row with two pictures; any other shares its row.
  const [top, below] = isMountainCar(taskName)
    ? [[replay], [visits, bottlenecks]]
    : [[replay, visits], [bottlenecks]];
  return [
    columns(...top),
    regions && columns(partitionCard(regions, plane), classifierCard(regions, plane)),
    regions && historyCard(regions, plane),
    columns(...below),
    goals && goalCards(goals),
  ];
}
