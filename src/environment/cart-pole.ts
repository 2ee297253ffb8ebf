import type { Bounds, Environment, StepResult } from "./environment.js";
import { Simulation } from "./simulation.js";

const GRAVITY = 9.8;
const POLE_MASS = 0.1;
const TOTAL_MASS = 1 + POLE_MASS;
const HALF_POLE = 0.5;
const PUSH = 10;
const TIME_STEP = 0.02;
const TRACK_EDGE = 2.4;
const FALLEN_ANGLE = (12 * Math.PI) / 180;

/** A pole must stay upright on a cart. Actions: push left, push right. Each step earns 1. */
export class CartPole extends Simulation implements Environment {
  readonly actionCount = 2;
  readonly maxEpisodeSteps = 500;
  readonly bounds: Bounds = {
    low: [-2 * TRACK_EDGE, -Infinity, -2 * FALLEN_ANGLE, -Infinity],
    high: [2 * TRACK_EDGE, Infinity, 2 * FALLEN_ANGLE, Infinity],
  };
  readonly observationNames: readonly string[] = ["position", "velocity", "angle", "angular velocity"];
  readonly state: Float64Array = this.result.observation;

  constructor() {
    super(4);
  }

  protected start(): void {
    for (let i = 0; i < 4; i++) this.state[i] = this.random.uniform(-0.05, 0.05);
  }

  step(action: number): StepResult {
    const { state, result } = this;
    const sin = Math.sin(state[2]);
    const cos = Math.cos(state[2]);
    const spin = state[3];
    const thrust = ((action === 1 ? PUSH : -PUSH) + POLE_MASS * HALF_POLE * spin * spin * sin) / TOTAL_MASS;
    const inertia = HALF_POLE * (4 / 3 - (POLE_MASS * cos * cos) / TOTAL_MASS);
    const poleAcceleration = (GRAVITY * sin - cos * thrust) / inertia;
    const cartAcceleration = thrust - (POLE_MASS * HALF_POLE * poleAcceleration * cos) / TOTAL_MASS;
    // Explicit Euler: positions move by the old velocities.
    state[0] += TIME_STEP * state[1];
    state[1] += TIME_STEP * cartAcceleration;
    state[2] += TIME_STEP * spin;
    state[3] += TIME_STEP * poleAcceleration;
    result.reward = 1;
    result.terminated = Math.abs(state[0]) > TRACK_EDGE || Math.abs(state[2]) > FALLEN_ANGLE;
    return result;
  }
}
