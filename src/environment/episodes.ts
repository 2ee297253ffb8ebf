import * as v from "valibot";
import { UserError } from "../base/errors.js";
import { validate, wholeNumber } from "../base/validation.js";
import type { Environment, StepResult } from "./environment.js";
import { failure, refusePromise, show } from "./mistakes.js";

/** The episode limit of an environment that states none. */
export const DEFAULT_EPISODE_STEPS = 1000;
const MAX_ACTIONS = 10_000;
const MAX_OBSERVATION_SIZE = 100_000;
const MAX_CATEGORIES = 100_000;

const numbersSchema = v.custom<ArrayLike<number>>(isArrayLike, "expected an array of numbers");
const environmentSchema = v.object({
  actionCount: wholeNumber(1, MAX_ACTIONS),
  maxEpisodeSteps: v.optional(wholeNumber(1)),
  bounds: v.optional(v.object({ low: numbersSchema, high: numbersSchema })),
  observationCategories: v.optional(wholeNumber(1, MAX_CATEGORIES)),
  observationNames: v.optional(v.array(v.string())),
  reset: v.function(),
  step: v.function(),
  close: v.optional(v.function()),
});

export interface Step {
  readonly observation: Float64Array;
  readonly reward: number;
  readonly terminated: boolean;
  /** Never true together with `terminated`. */
  readonly truncated: boolean;
}

/**
 * The one way to step an environment: it checks every value and enforces the step limit.
 * Nothing is allocated per step, so a `Step` lasts until the next call, and an observation one call longer.
 */
export class Episodes {
  readonly actionCount: number;
  readonly stepLimit: number;
  private readonly categories: number | undefined;
  private readonly latest = {
    observation: new Float64Array(0),
    reward: 0,
    terminated: false,
    truncated: false,
  };
  private spare = new Float64Array(0);
  private stepCount = 0;

  constructor(
    readonly environment: Environment,
    stepLimit?: number,
  ) {
    const facts = validate(environmentSchema, environment, "environment field");
    this.actionCount = facts.actionCount;
    this.categories = facts.observationCategories;
    this.stepLimit = stepLimit ?? facts.maxEpisodeSteps ?? DEFAULT_EPISODE_STEPS;
  }

  /** Known after the first reset. */
  get observationSize(): number {
    return this.spare.length;
  }

  reset(seed: number): Float64Array {
    let observation: ArrayLike<number>;
    try {
      observation = this.environment.reset(seed);
    } catch (cause) {
      throw failure("The environment's reset()", cause);
    }
    refusePromise("The environment's reset()", observation);
    this.stepCount = 0;
    this.copyObservation(observation);
    return this.latest.observation;
  }

  step(action: number): Step {
    let result: StepResult;
    try {
      result = this.environment.step(action);
    } catch (cause) {
      throw failure("The environment's step()", cause);
    }
    this.stepCount++;
    this.checkResult(result);
    this.copyObservation(result.observation);
    const { latest } = this;
    latest.reward = result.reward;
    latest.terminated = result.terminated;
    latest.truncated = !result.terminated && (result.truncated === true || this.stepCount >= this.stepLimit);
    return latest;
  }

  private checkResult(result: StepResult): void {
    if (typeof result?.terminated !== "boolean") {
      refusePromise("The environment's step()", result);
      throw this.mistake(
        show(result),
        'return { observation, reward, terminated }, with "terminated" a boolean',
      );
    }
    if (!Number.isFinite(result.reward)) {
      throw this.mistake(`the reward ${show(result.reward)}`, "it must be a finite number");
    }
    if (result.truncated !== undefined && typeof result.truncated !== "boolean") {
      throw this.mistake(`truncated: ${show(result.truncated)}`, "it must be a boolean, or left out");
    }
  }

  private copyObservation(observation: ArrayLike<number>): void {
    if (observation?.length !== this.spare.length || this.spare.length === 0) this.allocate(observation);
    const copy = this.spare;
    for (let i = 0; i < copy.length; i++) {
      const value = observation[i];
      if (!Number.isFinite(value)) {
        throw this.mistake(`${show(value)} as observation[${i}]`, "every entry must be a finite number");
      }
      copy[i] = value;
    }
    if (this.categories !== undefined) this.checkCategory(copy, this.categories);
    this.spare = this.latest.observation;
    this.latest.observation = copy;
  }

  /** The first observation fixes the size, and any other size is a mistake. */
  private allocate(observation: unknown): void {
    if (!isArrayLike(observation)) {
      throw this.mistake(`the observation ${show(observation)}`, "it must be an array of numbers");
    }
    const found = `an observation of length ${observation.length}`;
    if (this.observationSize > 0) {
      throw this.mistake(found, `the first had length ${this.observationSize}, and all must be equally long`);
    }
    if (observation.length < 1 || observation.length > MAX_OBSERVATION_SIZE) {
      throw this.mistake(found, `it must hold 1 to ${MAX_OBSERVATION_SIZE} numbers`);
    }
    this.spare = new Float64Array(observation.length);
    this.latest.observation = new Float64Array(observation.length);
  }

  private checkCategory(observation: Float64Array, categories: number): void {
    const id = observation[0];
    if (observation.length === 1 && Number.isInteger(id) && id >= 0 && id < categories) return;
    const rule = `with observationCategories it must hold one whole number from 0 to ${categories - 1}`;
    throw this.mistake(`the observation ${show([...observation])}`, rule);
  }

  private mistake(found: string, rule: string): UserError {
    const [call, moment] = this.stepCount === 0 ? ["reset", ""] : ["step", ` at step ${this.stepCount}`];
    return new UserError(`The environment's ${call}() returned ${found}${moment}: ${rule}`);
  }
}

function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value && Number.isInteger(value.length);
}
