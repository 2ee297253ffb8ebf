import type { Bounds, Environment, StepResult } from "./environment.js";
import { type MazeLayout, MOVE_COUNT, moveFrom } from "./maze-layout.js";
import { Simulation } from "./simulation.js";

const SLIP_PROBABILITY = 0.1;

/** Actions: up, right, down, left. A goal earns 1 and a pit costs 1, and both end the episode. */
export class Maze extends Simulation implements Environment {
  readonly actionCount = MOVE_COUNT;
  readonly maxEpisodeSteps = 500;
  readonly bounds: Bounds;
  readonly observationNames: readonly string[] = ["row", "column"];
  private cell = 0;

  constructor(private readonly layout: MazeLayout) {
    super(2);
    this.bounds = { low: [0, 0], high: [layout.height - 1, layout.width - 1] };
  }

  protected start(): void {
    this.enter(this.layout.start);
  }

  step(action: number): StepResult {
    const { layout, random, result } = this;
    const move = random.next() < SLIP_PROBABILITY ? random.below(MOVE_COUNT) : action;
    this.enter(moveFrom(layout, this.cell, move));
    const symbol = layout.cells[this.cell];
    result.reward = symbol === "G" ? 1 : symbol === "X" ? -1 : 0;
    result.terminated = result.reward !== 0;
    return result;
  }

  private enter(cell: number): void {
    this.cell = cell;
    this.result.observation[0] = Math.floor(cell / this.layout.width);
    this.result.observation[1] = cell % this.layout.width;
  }
}
