#!/usr/bin/env node
import { Command } from "commander";
import { packageVersion } from "../base/package.js";
import { benchCommand } from "./bench.js";
import { buildCommand } from "./build.js";
import { compareCommand } from "./compare.js";
import { discoverCommand } from "./discover.js";
import { eigenCommand } from "./eigen.js";
import { evaluateCommand } from "./evaluate.js";
import { partitionCommand } from "./partition.js";
import { runProgram } from "./program.js";
import { reportCommand } from "./report.js";
import { trainCommand } from "./train.js";

// Every command's file loads at start-up, so each imports its heavy code only once it runs.
const commands: Command[] = [
  trainCommand,
  evaluateCommand,
  compareCommand,
  discoverCommand,
  eigenCommand,
  partitionCommand,
  benchCommand,
  buildCommand,
  reportCommand,
];

const program = new Command("shdqn")
  .description("Spectral hierarchical DQN, Laplacian eigenvectors and graph partitioning")
  .version(packageVersion);

await runProgram(program, commands);
