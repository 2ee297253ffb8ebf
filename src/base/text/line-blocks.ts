import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { UserError } from "../errors.js";
import { CARRIAGE_RETURN, LINE_FEED } from "./ascii.js";

const BLOCK_BYTES = 2 ** 18;
const MAX_LINE_MEGABYTES = 256;
const GZIP_ENDING = /\.gz$/i;

/** The ending that tells a file's format, in lower case: "csv" for "Edges.CSV.gz". */
export function formatEnding(path: string): string {
  return /\.(\w+)$/.exec(path.replace(GZIP_ENDING, ""))?.[1].toLowerCase() ?? "";
}

/** A file's bytes, unzipped if its name ends in .gz, in blocks that each end with a line end. */
export async function* lineBlocks(path: string): AsyncGenerator<Buffer, void> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  for await (const chunk of await openStream(path)) {
    pendingBytes += chunk.length;
    if (pendingBytes > MAX_LINE_MEGABYTES * 2 ** 20) {
      throw new UserError(`the line is longer than the limit of ${MAX_LINE_MEGABYTES} MB`);
    }
    const cut = pendingBytes < BLOCK_BYTES ? 0 : afterLastLineEnd(chunk);
    if (cut > 0) {
      yield Buffer.concat([...pending, chunk.subarray(0, cut)]);
      pending = [];
      pendingBytes = chunk.length - cut;
    }
    pending.push(chunk.subarray(cut));
  }
  const rest = Buffer.concat(pending);
  if (rest.length === 0) return;
  yield rest.at(-1) === LINE_FEED ? rest : Buffer.concat([rest, Buffer.of(LINE_FEED)]);
}

async function openStream(path: string): Promise<Readable> {
  const openFile = (): Readable => createReadStream(path, { highWaterMark: BLOCK_BYTES });
  if (!GZIP_ENDING.test(path)) return openFile();
  const { createGunzip } = await import("node:zlib");
  // A failure reaches the reader through the returned stream, so the callback has nothing to do.
  return pipeline(openFile(), createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
}

function afterLastLineEnd(chunk: Buffer): number {
  // A carriage return in the last byte may be half of a Windows line end.
  return chunk.lastIndexOf(LINE_FEED) + 1 || chunk.subarray(0, -1).lastIndexOf(CARRIAGE_RETURN) + 1;
}
