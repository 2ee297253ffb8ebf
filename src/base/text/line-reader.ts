import { fileURLToPath } from "node:url";
import { isSystemError, messageOf, UserError } from "../errors.js";
import { CARRIAGE_RETURN, LINE_FEED } from "./ascii.js";
import { lineBlocks } from "./line-blocks.js";

const BYTE_ORDER_MARK = Buffer.from("\ufeff");
const LONGEST_QUOTATION = 40;

/** A piece of a user's file, made short and safe for a one-line message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION)}...` : text);
}

/** Opens a text file, which may be gzipped, for `read`, and closes it afterwards. */
export async function withLines<Result>(
  file: string | URL,
  signal: AbortSignal | undefined,
  read: (lines: LineReader) => Promise<Result>,
): Promise<Result> {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  if (typeof path !== "string" || path.includes("\0")) throw new UserError("Expected the path of a file");
  const blocks = lineBlocks(path);
  try {
    const lines = new LineReader(path, blocks, signal);
    await lines.start();
    return await read(lines);
  } finally {
    await blocks.return();
  }
}

/** A place in a text file, of which one block of whole lines is in memory. */
export class LineReader {
  bytes: Buffer = Buffer.alloc(0);
  /** Where the next line starts in `bytes`. */
  position = 0;
  /** The number of the last line read, counted from 1. */
  line = 0;

  constructor(
    readonly path: string,
    private readonly blocks: AsyncIterator<Buffer, void>,
    private readonly signal?: AbortSignal,
  ) {}

  async start(): Promise<void> {
    if (!(await this.refill())) this.fail("the file is empty", 1);
    if (this.bytes.subarray(0, 3).equals(BYTE_ORDER_MARK)) this.position = 3;
    if (this.bytes.subarray(0, 64).includes(0)) {
      this.fail("this is not UTF-8 text; save it as UTF-8 or, if it is gzipped, end its name in .gz", 1);
    }
  }

  /** Adds the next block to the bytes not yet read. False at the end of the file. */
  async refill(): Promise<boolean> {
    this.signal?.throwIfAborted();
    const { value: block } = await this.blocks.next().catch((error) => this.failToRead(error));
    if (!block) return false;
    const unread = this.bytes.subarray(this.position);
    this.bytes = unread.length > 0 ? Buffer.concat([unread, block]) : block;
    this.position = 0;
    return true;
  }

  get hasLine(): boolean {
    return this.position < this.bytes.length;
  }

  /** The next line of this block. */
  readLine(): string {
    const { bytes, position } = this;
    let end = position;
    while (bytes[end] !== LINE_FEED && bytes[end] !== CARRIAGE_RETURN) end++;
    this.endLineAt(end);
    return bytes.toString("utf8", position, end);
  }

  /** Moves past the line end at `end`. */
  endLineAt(end: number): void {
    const isWindows = this.bytes[end] === CARRIAGE_RETURN && this.bytes[end + 1] === LINE_FEED;
    this.position = end + (isWindows ? 2 : 1);
    this.line++;
  }

  /** Runs `look`, which may read within this block, and then returns to the same place. */
  peek<Result>(look: () => Result): Result {
    const { position, line } = this;
    const result = look();
    this.position = position;
    this.line = line;
    return result;
  }

  fail(problem: string, line: number = this.line): never {
    throw new UserError(`${this.path}, line ${line}: ${problem}`);
  }

  private failToRead(cause: unknown): never {
    if (isSystemError(cause)) {
      const reason = cause.code === "ENOENT" ? "there is no such file" : cause.message;
      throw new UserError(`Cannot read ${this.path}: ${reason}`, { cause });
    }
    while (this.hasLine) this.readLine();
    const gzipProblem = `the gzip data is cut short or damaged here or soon after (${messageOf(cause)})`;
    this.fail(cause instanceof UserError ? cause.message : gzipProblem, this.line + 1);
  }
}
