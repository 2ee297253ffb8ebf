import type { Bounds, Environment, StepResult } from "./environment.js";
import { clamp, Simulation } from "./simulation.js";

const GRAVITY = 9.8;
const TIME_STEP = 0.2;
const SHOULDER_TOP_SPEED = 4 * Math.PI;
const ELBOW_TOP_SPEED = 9 * Math.PI;
/** The classical Runge-Kutta method: each stage's share of the step, and how far the next looks ahead. */
const STAGE_WEIGHTS = [1 / 6, 1 / 3, 1 / 3, 1 / 6];
const STAGE_REACHES = [0.5, 0.5, 1, 0];

/**
 * Two hanging links must swing their tip one link's length above the pivot, by torque at the elbow alone.
 * Actions: torque -1, 0, 1. Each step but the last costs 1.
 */
export class Acrobot extends Simulation implements Environment {
  readonly actionCount = 3;
  readonly maxEpisodeSteps = 500;
  readonly bounds: Bounds = {
    low: [-1, -1, -1, -1, -SHOULDER_TOP_SPEED, -ELBOW_TOP_SPEED],
    high: [1, 1, 1, 1, SHOULDER_TOP_SPEED, ELBOW_TOP_SPEED],
  };
  readonly observationNames: readonly string[] = [
    "cos shoulder",
    "sin shoulder",
    "cos elbow",
    "sin elbow",
    "shoulder velocity",
    "elbow velocity",
  ];
  /** The shoulder's and the elbow's angle, then their velocities. */
  readonly state = new Float64Array(4);
  private readonly origin = new Float64Array(4);
  private readonly probe = new Float64Array(4);
  private readonly rates = new Float64Array(4);

  constructor() {
    super(6);
  }

  protected start(): void {
    for (let i = 0; i < 4; i++) this.state[i] = this.random.uniform(-0.1, 0.1);
    this.observe();
  }

  step(action: number): StepResult {
    const { state, result } = this;
    this.integrate(action - 1);
    state[2] = clamp(state[2], -SHOULDER_TOP_SPEED, SHOULDER_TOP_SPEED);
    state[3] = clamp(state[3], -ELBOW_TOP_SPEED, ELBOW_TOP_SPEED);
    this.observe();
    const tipHeight = -result.observation[0] - Math.cos(state[0] + state[1]);
    result.terminated = tipHeight > 1;
    result.reward = result.terminated ? 0 : -1;
    return result;
  }

  private integrate(torque: number): void {
    const { state, origin, probe, rates } = this;
    for (let i = 0; i < 4; i++) origin[i] = probe[i] = state[i];
    for (let stage = 0; stage < 4; stage++) {
      writeRates(probe, torque, rates);
      for (let i = 0; i < 4; i++) {
        state[i] += TIME_STEP * STAGE_WEIGHTS[stage] * rates[i];
        probe[i] = origin[i] + TIME_STEP * STAGE_REACHES[stage] * rates[i];
      }
    }
  }

  private observe(): void {
    const { observation } = this.result;
    for (let joint = 0; joint < 2; joint++) {
      observation[2 * joint] = Math.cos(this.state[joint]);
      observation[2 * joint + 1] = Math.sin(this.state[joint]);
      observation[4 + joint] = this.state[2 + joint];
    }
  }
}

/** Sutton and Barto's equations of motion, for links of unit mass, length and moment of inertia. */
function writeRates(state: Float64Array, torque: number, rates: Float64Array): void {
  const shoulderSpeed = state[2];
  const elbowSpeed = state[3];
  const cosElbow = Math.cos(state[1]);
  const coriolis = 0.5 * Math.sin(state[1]);
  const shoulderInertia = 3.5 + cosElbow;
  const elbowInertia = 1.25;
  const coupling = elbowInertia + 0.5 * cosElbow;
  const forearmWeight = 0.5 * GRAVITY * Math.sin(state[0] + state[1]);
  const armWeight = 1.5 * GRAVITY * Math.sin(state[0]) + forearmWeight;
  const shoulderForce = coriolis * elbowSpeed * (elbowSpeed + 2 * shoulderSpeed) - armWeight;
  const elbowForce = torque - coriolis * shoulderSpeed * shoulderSpeed - forearmWeight;
  const determinant = shoulderInertia * elbowInertia - coupling * coupling;
  rates[0] = shoulderSpeed;
  rates[1] = elbowSpeed;
  rates[2] = (elbowInertia * shoulderForce - coupling * elbowForce) / determinant;
  rates[3] = (shoulderInertia * elbowForce - coupling * shoulderForce) / determinant;
}
