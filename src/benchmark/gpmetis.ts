import { execFile, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { UserError } from "../base/errors.js";
import type { Measurement } from "./results.js";

/** gpmetis's name for each of its modes, by ours. */
export const METIS_MODES = { metis: "kway", "metis-rb": "rb" } as const;

export type MetisMethod = keyof typeof METIS_MODES;

export interface MetisRun extends Pick<Measurement, "seconds" | "peakMemoryBytes"> {
  readonly labels: Int32Array;
}

export function hasGpmetis(): boolean {
  return spawnSync("gpmetis", ["-help"], { stdio: "ignore" }).error === undefined;
}

/** Runs gpmetis with its default options, and takes the times and memory that it prints. */
export async function runGpmetis(
  file: string,
  { method, parts, seed }: { method: MetisMethod; parts: number; seed: number },
  signal: AbortSignal,
): Promise<MetisRun> {
  const options = [`-ptype=${METIS_MODES[method]}`, `-seed=${seed % 2 ** 31}`, "-dbglvl=2"];
  const output: string = await promisify(execFile)("gpmetis", [...options, file, `${parts}`], {
    signal,
  }).then(
    ({ stdout }) => stdout,
    (error) => `${error.stdout}\n${error.stderr}`,
  );
  const figureAfter = (label: string): number => {
    const figure = new RegExp(`^\\s*${label}:\\s+([\\d.]+)`, "m").exec(output)?.[1];
    if (figure !== undefined) return Number(figure);
    throw new UserError(`gpmetis failed: ${output.trim().split("\n").at(-1)?.trim() || "it gave no reason"}`);
  };
  const seconds = {
    read: figureAfter("I/O"),
    coarsen: figureAfter("Coarsening"),
    bisect: figureAfter("Initial Partition"),
    refine: figureAfter("Uncoarsening"),
    partition: figureAfter("Partitioning"),
  };
  const labels = Int32Array.from(
    (await readFile(`${file}.part.${parts}`, "utf8")).trim().split("\n"),
    Number,
  );
  return { seconds, peakMemoryBytes: Math.round(figureAfter("Max memory used") * 2 ** 20), labels };
}
