import { resolve } from "node:path";
import * as v from "valibot";
import { UserError } from "../base/errors.js";
import { validate } from "../base/validation.js";
import { checkEnvironment } from "../environment/check.js";
import type { Environment } from "../environment/environment.js";
import { Episodes } from "../environment/episodes.js";
import { resolveEnvironment } from "../environment/resolve.js";
import type { Goals } from "../goals/saved-goals.js";
import type { NetworkSpec } from "../network/backend.js";
import type { Network } from "../network/network.js";
import { openBackend } from "../network/open-backend.js";
import { createAgent } from "./create-agent.js";
import { type RunOptions, type RunSettings, resolveOptions } from "./options.js";
import { readFinishedRecord } from "./read-run.js";
import { Run, type TrainProgress } from "./run.js";
import {
  claimFolder,
  describeTask,
  freshFolder,
  resumedSettings,
  saveOptions,
  taskName,
} from "./run-folder.js";
import type { EvaluationPoint, RunRecord } from "./run-record.js";
import { loadGoals } from "./saved-agent.js";
import { Training } from "./training.js";

export interface RunControls<Progress> {
  /** A new or empty folder. The default is a fresh one under `runs/`. */
  readonly out?: string;
  /** Stops early, with all work saved. The result then has `finished: false`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface TrainOptions extends RunOptions, RunControls<TrainProgress> {
  /** The folder of a run to continue. */
  readonly resume?: string;
}

export interface TrainResult
  extends Pick<
    RunRecord,
    | "agent"
    | "preset"
    | "seed"
    | "backend"
    | "finished"
    | "walkSteps"
    | "trainingSteps"
    | "seconds"
    | "evaluations"
    | "goalCounts"
  > {
  readonly folder: string;
  /** 0 for a flat agent. */
  readonly regions: number;
  /** The last of `evaluations`. */
  readonly evaluation?: EvaluationPoint;
}

export const controlEntries = {
  out: v.optional(v.pipe(v.string(), v.nonEmpty())),
  signal: v.optional(v.instance(AbortSignal)),
  onProgress: v.optional(v.function()),
};

export async function train(options: TrainOptions): Promise<TrainResult> {
  validate(v.object({ ...controlEntries, resume: controlEntries.out }), options);
  const { out, resume, signal, onProgress, ...given } = options;
  if (resume !== undefined && out !== undefined && resolve(out) !== resolve(resume)) {
    throw new UserError("A resumed run stays in its own folder, so leave out the output folder");
  }
  const settings = resume === undefined ? resolveOptions(given) : await resumedSettings(resume, given);
  const finished = resume === undefined ? undefined : await readFinishedRecord(resume);
  if (resume !== undefined && finished) return resultOf(resolve(resume), finished);

  const makeEnvironment = await resolveEnvironment(settings.environment, settings);
  checkEnvironment(makeEnvironment);
  const backend = await openBackend(settings.backend, settings.model);
  const networks: Network[] = [];
  const environments: Environment[] = [];
  const create = (spec: NetworkSpec): Network => networks[networks.push(backend.create(spec)) - 1];
  const openEpisodes = (): Episodes => new Episodes(environments[environments.push(makeEnvironment()) - 1]);
  try {
    const environment = openEpisodes();
    const goals = await goalsOf(settings, environment.reset(0));
    const training = new Training(
      createAgent(settings, environment, { create }, goals),
      environment,
      settings.seed,
    );
    const fallback = freshFolder(taskName(settings.environment), settings.agent, `seed${settings.seed}`);
    const folder = resume === undefined ? await claimFolder(out ?? fallback) : resolve(resume);
    if (resume === undefined) await saveOptions(folder, settings);
    const task = describeTask(settings.environment, environment.environment, environment.observationSize);
    const evaluationEnvironment = settings.evalEvery > 0 ? openEpisodes() : undefined;
    const run = new Run({
      folder,
      settings,
      task,
      backend,
      training,
      evaluationEnvironment,
      signal,
      onProgress,
    });
    return resultOf(folder, await run.complete());
  } finally {
    for (const network of networks) network.dispose();
    for (const environment of environments) environment.close?.();
  }
}

async function goalsOf(
  { goals: source }: RunSettings,
  observation: Float64Array,
): Promise<Goals | undefined> {
  const goals = typeof source === "string" ? await loadGoals(source) : source;
  // Goals for another task should fail now, not at the first partition.
  goals?.classify([...observation]);
  return goals;
}

function resultOf(folder: string, record: RunRecord): TrainResult {
  const {
    agent,
    preset,
    seed,
    backend,
    finished,
    walkSteps,
    trainingSteps,
    seconds,
    evaluations,
    goalCounts,
  } = record;
  const regions = record.goals?.regionCount ?? 0;
  const evaluation = evaluations.at(-1);
  return {
    folder,
    agent,
    preset,
    seed,
    backend,
    finished,
    walkSteps,
    trainingSteps,
    seconds,
    regions,
    goalCounts,
    evaluation,
    evaluations,
  };
}
