import { join } from "node:path";
import type { Command } from "commander";
import { UserError } from "../base/errors.js";
import { packageRoot } from "../base/package.js";
import { type CommonOptions, defineCommand, type Outcome, runCommand } from "./command.js";

export const buildCommand: Command = defineCommand(
  "build",
  "compile the native addon, where no prebuild fits and install scripts were blocked",
  ["build"],
).action((options: CommonOptions) => runCommand(options, build));

async function build(): Promise<Outcome> {
  const { spawnSync } = await import("node:child_process");
  const script = join(packageRoot, "scripts/build-addon.mjs");
  if (spawnSync(process.execPath, [script], { stdio: "inherit" }).status !== 0) {
    throw new UserError('Fix the cause above, then run "shdqn build" again');
  }
  const { addon } = await import("../base/addon.js");
  const { version } = addon();
  const folder = join(packageRoot, "build/Release");
  return { json: { version, folder }, lines: [`Built the addon for version ${version} in ${folder}`] };
}
