import { readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { messageOf, UserError } from "../base/errors.js";
import { FORMAT_VERSION, requireKnownFormat } from "../base/format.js";

/** Replaces a file in one step, so that a crash or a full disk leaves the old one whole. */
export async function replaceFile(path: string, content: string | Buffer): Promise<void> {
  try {
    await writeFileAtomic(path, content);
  } catch (cause) {
    throw new UserError(`Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}

export function writeStored(path: string, content: object, indent?: number): Promise<void> {
  return replaceFile(
    path,
    `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...content }, null, indent)}\n`,
  );
}

export async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    throw new UserError(`Cannot read ${path}: ${messageOf(cause).replace(/\s+/g, " ")}`, { cause });
  }
}

export async function readStored<Content>(path: string): Promise<Content> {
  return requireKnownFormat<Content>(await readJson(path), path);
}
