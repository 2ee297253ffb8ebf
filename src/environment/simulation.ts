import { deriveSeed, Random } from "../base/random.js";

/** What the built-in tasks share: a random stream that `reset` seeds, and one reused step result. */
export abstract class Simulation {
  protected random = new Random(0);
  protected readonly result: { observation: Float64Array; reward: number; terminated: boolean };

  constructor(observationSize: number) {
    this.result = { observation: new Float64Array(observationSize), reward: 0, terminated: false };
  }

  /** Without a seed, the stream goes on from the last episode. */
  reset(seed?: number): Float64Array {
    // The stream's name keeps it apart from an agent's stream that has the same seed.
    if (seed !== undefined) this.random = new Random(deriveSeed(seed, "environment"));
    this.start();
    return this.result.observation;
  }

  /** Draws the first state of an episode, and writes its observation. */
  protected abstract start(): void;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
