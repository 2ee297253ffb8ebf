import { UserError } from "../base/errors.js";
import { Random } from "../base/random.js";
import type { Environment, EnvironmentFactory } from "./environment.js";
import { Episodes } from "./episodes.js";
import { failure, guarded, show } from "./mistakes.js";

/** Three plays of this length stay within the promised 100 steps. */
const PLAY_STEPS = 33;

/** A reset or a step, in a form that compares exactly. */
interface Moment {
  readonly step: number;
  readonly outcome: string;
}

/** Steps two environments from `factory` at most 100 times, and throws a `UserError` at the first mistake. */
export function checkEnvironment(factory: EnvironmentFactory): void {
  if (typeof factory !== "function") {
    throw new UserError(`checkEnvironment takes a function that makes an environment, not ${show(factory)}`);
  }
  withEnvironment(factory, (first) => {
    const episodes = new Episodes(first);
    const expected = [...play(episodes)];
    checkDescription(first, episodes.observationSize);
    withEnvironment(factory, (second) => checkRepeats(episodes, second, expected));
  });
}

function withEnvironment(factory: EnvironmentFactory, use: (environment: Environment) => void): void {
  const environment = guarded(factory)();
  const errors: unknown[] = [];
  try {
    use(environment);
  } catch (error) {
    errors.push(error);
  }
  try {
    environment.close?.();
  } catch (cause) {
    errors.push(failure("The environment's close()", cause));
  }
  if (errors.length > 0) throw errors[0];
}

/** The same seeds and actions on every call. */
function* play(episodes: Episodes): Generator<Moment, void> {
  const random = new Random(0);
  let ended = true;
  for (let step = 0; step < PLAY_STEPS; step++) {
    if (ended) yield { step, outcome: episodes.reset(step).join() };
    const { observation, reward, terminated, truncated } = episodes.step(random.below(episodes.actionCount));
    yield { step: step + 1, outcome: [observation.join(), reward, terminated, truncated].join() };
    ended = terminated || truncated;
  }
}

/** Plays a used and a new environment in turns, as training and evaluation do. */
function checkRepeats(used: Episodes, fresh: Environment, expected: readonly Moment[]): void {
  if (fresh === used.environment) {
    throw new UserError(
      "The environment's factory returned the same object twice: make a new one on each call",
    );
  }
  const plays = [play(used), play(new Episodes(fresh))];
  for (const { step, outcome } of expected) {
    if (plays.every((moments) => moments.next().value?.outcome === outcome)) continue;
    throw new UserError(
      `Equal seeds and actions gave different trajectories at step ${step}: draw all randomness from ` +
        "the seed of reset(seed), clear all state there, and share none between environments",
    );
  }
}

function checkDescription({ bounds, observationNames }: Environment, size: number): void {
  const lists = { "bounds.low": bounds?.low, "bounds.high": bounds?.high, observationNames };
  for (const [name, list] of Object.entries(lists)) {
    if (list === undefined || list.length === size) continue;
    throw new UserError(
      `The environment's observations have length ${size}, but its ${name} has length ${list.length}: make them agree`,
    );
  }
  for (let i = 0; bounds && i < size; i++) {
    const [low, high] = [bounds.low[i], bounds.high[i]];
    if (typeof low === "number" && typeof high === "number" && low <= high) continue;
    throw new UserError(
      `The environment's bounds for observation[${i}] are ${show(low)} and ${show(high)}: give numbers with low <= high`,
    );
  }
}
