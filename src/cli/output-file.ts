import { mkdirSync, type Stats, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { isSystemError, UserError } from "../base/errors.js";

/** Makes the output's folder, and refuses a place that cannot take it, before any work is done. */
export function prepareOutput(path: string, inputs: readonly string[]): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new UserError(`${path} is a folder; give --out the name of a file`);
  if (existing && inputs.some((input) => isSameFile(existing, input))) {
    throw new UserError(`${path} is the input, which would be lost; give --out another name`);
  }
  mkdirSync(dirname(path), { recursive: true });
}

export async function writeOutput(path: string, chunks: Iterable<string>): Promise<void> {
  try {
    await writeFile(path, chunks);
  } catch (cause) {
    throw isSystemError(cause) ? new UserError(`Cannot write ${path}: ${cause.message}`, { cause }) : cause;
  }
}

/** Links and other spellings of a path lead to the same file. */
function isSameFile(file: Stats, path: string): boolean {
  const other = statSync(path, { throwIfNoEntry: false });
  return other?.dev === file.dev && other.ino === file.ino;
}
