import type { Bounds, Environment, StepResult } from "../environment.js";
import { PythonServer } from "./python-server.js";
import type { Outcome } from "./reply.js";

const FLOAT32_MAX = 3.4028234663852886e38;

/** A Gymnasium environment that lives in a Python child process. */
export class GymEnvironment implements Environment {
  readonly actionCount: number;
  readonly maxEpisodeSteps?: number;
  readonly bounds?: Bounds;
  readonly observationCategories?: number;
  private readonly server: PythonServer;
  private readonly slot: number;
  private readonly outcome: Outcome = {
    observation: new Float64Array(0),
    reward: 0,
    terminated: false,
    truncated: false,
  };

  constructor(id: string, python: string) {
    this.server = PythonServer.for(python);
    const { slot, description } = this.server.open(id);
    const { bounds } = description;
    this.slot = slot;
    this.actionCount = description.actionCount;
    this.maxEpisodeSteps = description.maxEpisodeSteps;
    this.observationCategories = description.observationCategories;
    this.bounds = bounds && { low: bounds[0].map(parseBound), high: bounds[1].map(parseBound) };
  }

  reset(seed?: number): Float64Array {
    this.server.reset(this.slot, seed, this.outcome);
    return this.outcome.observation;
  }

  step(action: number): StepResult {
    this.server.step(this.slot, action, this.outcome);
    return this.outcome;
  }

  close(): void {
    this.server.close(this.slot);
  }
}

/** Many environments write the largest float for "no bound". */
function parseBound(text: string): number {
  const bound = Number(text);
  return Math.abs(bound) < FLOAT32_MAX ? bound : bound * Infinity;
}
