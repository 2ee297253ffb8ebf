import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import * as v from "valibot";
import { messageOf } from "../base/errors.js";
import { seedSchema, validate, wholeNumber } from "../base/validation.js";
import { checkEnvironment } from "../environment/check.js";
import { resolveEnvironment } from "../environment/resolve.js";
import runAssignment, { type Assignment, type Outcome } from "./compare-worker.js";
import { type AgentName, agentNames, type RunOptions, resolveOptions } from "./options.js";
import { defaultFolder, holdsRun, resumedSettings, taskName } from "./run-folder.js";
import { controlEntries, type RunControls } from "./train.js";

const MOST_SEEDS = 10_000;
const MILLISECONDS_BETWEEN_REPORTS = 100;

export interface CompareProgress {
  /** Summed over all runs. */
  readonly steps: number;
  readonly budget: number;
  readonly runsEnded: number;
  readonly runCount: number;
}

export interface CompareOptions extends Omit<RunOptions, "agent" | "seed">, RunControls<CompareProgress> {
  readonly agents?: readonly AgentName[];
  readonly seeds?: readonly number[];
  /** Runs at once. The default is one for each core. */
  readonly workers?: number;
}

/** A run has a `result` or an `error`, or neither if the comparison was stopped before it began. */
export interface ComparedRun extends Outcome {
  readonly agent: AgentName;
  readonly seed: number;
  readonly folder: string;
}

export interface CompareResult {
  readonly folder: string;
  readonly runs: ComparedRun[];
}

const schema = v.looseObject({
  ...controlEntries,
  agents: v.optional(v.pipe(v.array(v.picklist(agentNames)), v.nonEmpty()), ["sh-dqn", "dqn"]),
  seeds: v.optional(v.pipe(v.array(seedSchema), v.nonEmpty(), v.maxLength(MOST_SEEDS)), [0, 1, 2, 3, 4]),
  workers: v.optional(wholeNumber(1, 1024), availableParallelism()),
});

/** Trains each agent on each seed. Given the same folder again, it skips finished runs and resumes the rest. */
export async function compare(options: CompareOptions): Promise<CompareResult> {
  const { agents, seeds, workers, out, signal, onProgress, ...shared } = validate(schema, options);
  const settings = resolveOptions(shared);
  const folder = resolve(
    out ?? defaultFolder("compare", taskName(settings.environment), settings.preset, settings.steps),
  );
  // Seed by seed, so that a comparison cut short has every agent.
  const runs = [...new Set(seeds)].flatMap((seed) =>
    [...new Set(agents)].map((agent) => ({ agent, seed, folder: join(folder, agent, `seed-${seed}`) })),
  );
  const counters = new Int32Array(new SharedArrayBuffer(4 * (1 + runs.length)));
  const [stop, steps] = [counters.subarray(0, 1), counters.subarray(1)];
  const assignments: Assignment[] = runs.map(({ agent, seed, folder }, index) => ({
    options: { ...settings, agent, seed },
    folder,
    stop,
    steps: steps.subarray(index, index + 1),
  }));

  // A mistake that every run would share is reported once, before any starts.
  checkEnvironment(await resolveEnvironment(settings.environment, settings));
  for (const run of assignments) if (holdsRun(run.folder)) await resumedSettings(run.folder, run.options);

  let runsEnded = 0;
  const report = (): void => {
    if (signal?.aborted) Atomics.store(stop, 0, 1);
    const total = steps.reduce((sum, count) => sum + count, 0);
    onProgress?.({ steps: total, budget: settings.steps * runs.length, runsEnded, runCount: runs.length });
  };
  report();
  const timer = setInterval(report, MILLISECONDS_BETWEEN_REPORTS);
  // Functions cannot be sent to another thread.
  const holdsCode = [settings.environment, settings.goals, settings.model].some(
    (value) => value && typeof value !== "string",
  );
  const onEnd = (): number => runsEnded++;
  const work = holdsCode ? runHere(assignments, onEnd) : runInPool(assignments, workers, onEnd);
  const outcomes = await work.finally(() => clearInterval(timer));
  report();
  return { folder, runs: runs.map((run, index) => ({ ...run, ...outcomes[index] })) };
}

async function runHere(assignments: readonly Assignment[], onEnd: () => void): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const assignment of assignments) outcomes.push(await runAssignment(assignment).finally(onEnd));
  return outcomes;
}

async function runInPool(
  assignments: readonly Assignment[],
  workers: number,
  onEnd: () => void,
): Promise<Outcome[]> {
  const { Tinypool } = await import("tinypool");
  const threads = Math.min(workers, assignments.length);
  const filename = new URL("compare-worker.js", import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads, execArgv: [] });
  const run = (assignment: Assignment): Promise<Outcome> =>
    pool
      .run(assignment)
      .catch((error) => ({ error: messageOf(error) }))
      .finally(onEnd);
  return Promise.all(assignments.map(run)).finally(() => pool.destroy());
}
