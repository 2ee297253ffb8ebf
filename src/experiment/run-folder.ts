import { existsSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../base/errors.js";
import { FORMAT_VERSION, requireKnownFormat } from "../base/format.js";
import { UNFINISHED_FILE } from "../base/replace-file.js";
import type { Environment } from "../environment/environment.js";
import { runFiles } from "./layout.js";
import {
  mergeOptions,
  type RunOptions,
  type RunSettings,
  resolveOptions,
  SUPPLIED_BY_CODE,
} from "./options.js";
import type { TaskDescription } from "./run-record.js";
import { readJson, writeStored } from "./stored-file.js";

/** What the report calls an environment or a file of transitions. */
export function taskName(source: unknown): string {
  if (typeof source !== "string") return "custom";
  return existsSync(source) ? basename(source) : source;
}

export function describeTask(
  source: unknown,
  {
    observationNames,
    observationCategories,
  }: Pick<Environment, "observationNames" | "observationCategories">,
  observationSize: number,
): TaskDescription {
  const names = observationNames && [...observationNames];
  return { name: taskName(source), observationSize, observationNames: names, observationCategories };
}

export function defaultFolder(...nameParts: readonly (string | number)[]): string {
  return resolve("runs", nameParts.join("-").replace(/[^\w.-]+/g, "_"));
}

/** A default folder that does not exist yet. */
export function freshFolder(...nameParts: readonly (string | number)[]): string {
  let folder = defaultFolder(...nameParts);
  for (let attempt = 2; existsSync(folder); attempt++) folder = defaultFolder(...nameParts, attempt);
  return folder;
}

/** Makes a folder for new results, which may exist already if it is empty. */
export async function claimFolder(out: string): Promise<string> {
  await mkdir(out, { recursive: true });
  // A process killed during its first write leaves only a temporary file.
  const held = (await readdir(out)).filter((name) => !UNFINISHED_FILE.test(name));
  if (held.length === 0) return resolve(out);
  const advice = held.includes(runFiles.options) ? `continue it with --resume ${out}, or ` : "";
  throw new UserError(`${out} is not empty: ${advice}choose another folder`);
}

/** Options as JSON. Paths become absolute, so that they work from any folder. */
function storable(settings: RunSettings): Record<string, unknown> {
  const source = (value: unknown): unknown => {
    if (typeof value !== "string") return value && SUPPLIED_BY_CODE;
    return existsSync(value) ? resolve(value) : value;
  };
  const { environment, goals, model } = settings;
  return { ...settings, environment: source(environment), goals: source(goals), model: source(model) };
}

export function saveOptions(folder: string, settings: RunSettings): Promise<void> {
  return writeStored(join(folder, runFiles.options), storable(settings), 2);
}

/** Reads a run's own options.json, or a file of options written by hand, which needs no version. */
export async function readOptionsFile(path: string): Promise<RunOptions> {
  const content = await readJson(path);
  if (typeof content !== "object" || content === null || Array.isArray(content)) {
    throw new UserError(`${path} must hold one JSON object of options`);
  }
  return requireKnownFormat({ formatVersion: FORMAT_VERSION, ...content }, path);
}

export function holdsRun(folder: string): boolean {
  return existsSync(join(folder, runFiles.options));
}

/** The settings of the run in `folder`. `given` may supply code and a Python, but change nothing. */
export async function resumedSettings(folder: string, given: RunOptions): Promise<RunSettings> {
  if (!holdsRun(folder)) throw new UserError(`No run to resume in ${folder}: it has no ${runFiles.options}`);
  const saved = await readOptionsFile(join(folder, runFiles.options));
  const settings = resolveOptions(mergeOptions(saved, given));
  for (const [name, value] of Object.entries(storable(settings))) {
    const before = saved[name as keyof RunOptions];
    if (name === "python" || isDeepStrictEqual(value, before)) continue;
    const [was, now] = [before, value].map((option) => JSON.stringify(option) ?? "none");
    throw new UserError(
      `The run in ${folder} has ${name} ${was}, not ${now}: keep its options, or use a new folder`,
    );
  }
  return settings;
}
