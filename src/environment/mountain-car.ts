import type { Bounds, Environment, StepResult } from "./environment.js";
import { clamp, Simulation } from "./simulation.js";

const WALL = -1.2;
const FLAG = 0.5;
const TRACK_END = 0.6;
const TOP_SPEED = 0.07;
const ENGINE = 0.001;
const GRAVITY = 0.0025;

/** A weak car must swing to climb out of a valley. Actions: left, coast, right. Each step costs 1. */
export class MountainCar extends Simulation implements Environment {
  readonly actionCount = 3;
  readonly maxEpisodeSteps = 200;
  readonly bounds: Bounds = { low: [WALL, -TOP_SPEED], high: [TRACK_END, TOP_SPEED] };
  readonly observationNames: readonly string[] = ["position", "velocity"];
  readonly state: Float64Array = this.result.observation;

  constructor() {
    super(2);
  }

  protected start(): void {
    this.state[0] = this.random.uniform(-0.6, -0.4);
    this.state[1] = 0;
  }

  step(action: number): StepResult {
    const { state, result } = this;
    const acceleration = (action - 1) * ENGINE - GRAVITY * Math.cos(3 * state[0]);
    const velocity = clamp(state[1] + acceleration, -TOP_SPEED, TOP_SPEED);
    const position = clamp(state[0] + velocity, WALL, TRACK_END);
    state[0] = position;
    state[1] = position === WALL && velocity < 0 ? 0 : velocity;
    result.reward = -1;
    result.terminated = position >= FLAG && velocity >= 0;
    return result;
  }
}
