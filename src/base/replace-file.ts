import { rename, rm, writeFile } from "node:fs/promises";
import { messageOf, UserError } from "./errors.js";

/** The name of a file that `replaceFile` was writing when its process was killed. */
export const UNFINISHED_FILE: RegExp = /\.\d+\.partial$/;

/** Replaces a file in one step, so that a crash or a full disk leaves the old one whole. */
export async function replaceFile(
  path: string,
  content: string | Uint8Array | Iterable<Uint8Array>,
): Promise<void> {
  // Not write-file-atomic, which takes a short write on a filling disk for a whole one.
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, content, { flush: true });
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw new UserError(`Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}
