import { stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { UserError } from "../base/errors.js";
import { Acrobot } from "./acrobot.js";
import { CartPole } from "./cart-pole.js";
import type { EnvironmentFactory } from "./environment.js";
import { GymEnvironment } from "./gym/gym-environment.js";
import { Maze } from "./maze.js";
import { readMaze } from "./maze-file.js";
import { failure, guarded, show } from "./mistakes.js";
import { MountainCar } from "./mountain-car.js";

const GYM_PREFIX = "gym:";
const builtIn = new Map<string, EnvironmentFactory>([
  ["MountainCar-v0", () => new MountainCar()],
  ["Acrobot-v1", () => new Acrobot()],
  ["CartPole-v1", () => new CartPole()],
]);

export interface ResolveOptions {
  /** The interpreter that runs `gym:` environments. */
  readonly python?: string;
}

/** Finds the factory for a built-in id, a maze file, a module, or `gym:ID`. */
export async function resolveEnvironment(
  source: string | EnvironmentFactory,
  { python = "python3" }: ResolveOptions = {},
): Promise<EnvironmentFactory> {
  if (typeof source === "function") return guarded(source);
  if (typeof source !== "string") {
    throw new UserError(`The environment must be an id, a path or a factory function, not ${show(source)}`);
  }
  if (source.startsWith(GYM_PREFIX)) return () => new GymEnvironment(source.slice(GYM_PREFIX.length), python);
  return builtIn.get(source) ?? loadFile(source);
}

/** Whether `resolveEnvironment` takes this source for the path of a file. */
export function isFileSource(source: string): boolean {
  return !builtIn.has(source) && !source.startsWith(GYM_PREFIX);
}

async function loadFile(path: string): Promise<EnvironmentFactory> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) {
    const choices = `${[...builtIn.keys()].join(", ")}, gym:ID, or the path of a maze or a module`;
    throw new UserError(`No environment or file is named "${path}": use ${choices}`);
  }
  try {
    if (/\.[mc]?[jt]s$/i.test(path)) return await loadModule(path);
    const layout = await readMaze(path);
    return () => new Maze(layout);
  } catch (cause) {
    throw failure(`Loading ${path}`, cause);
  }
}

async function loadModule(path: string): Promise<EnvironmentFactory> {
  const { default: factory } = await import(pathToFileURL(path).href);
  if (typeof factory === "function") return guarded(factory);
  throw new UserError(`${path} must export a factory: export default () => ({ actionCount, reset, step })`);
}
