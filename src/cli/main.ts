#!/usr/bin/env node
import { Command } from "commander";
import { UserError } from "../base/errors.js";
import { packageVersion } from "../base/package.js";

const program = new Command("shdqn")
  .description("Spectral hierarchical DQN, Laplacian eigenvectors and graph partitioning")
  .version(packageVersion);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = 1;
}
