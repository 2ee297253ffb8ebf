import * as ascii from "./ascii.js";
import { parseDecimal } from "./decimal.js";
import type { LineReader } from "./line-reader.js";

// Local constants fold into the compiled loops, while imported ones are loaded and checked at each use.
const { CARRIAGE_RETURN, HASH, LAST_ASCII, LINE_FEED, NINE, PERCENT, POINT, QUOTE, SPACE, ZERO } = ascii;

const MAX_QUOTED_BYTES = 2 ** 20;
const MAX_INDEX_DIGITS = 8;
const SPREADSHEET_ERROR = /^#(N\/A|DIV\/0!|VALUE!|REF!|NUM!|NAME\?)/;
const UNCLOSED = -1;

/**
 * Splits lines into fields, and skips comment lines. A field is a range of bytes and becomes a string only
 * on request, which is why this is many times faster than a CSV library.
 */
export class RowReader {
  /** A space stands for any run of spaces and tabs. */
  separator: number = SPACE;
  /** Empty fields at the end of the row do not count, so a blank row has none. */
  fieldCount = 0;
  /** The last comment, without its mark. */
  comment = "";
  commentLine = 0;
  starts: Int32Array = new Int32Array(64);
  ends: Int32Array = new Int32Array(64);
  private indices: Int32Array = new Int32Array(64);
  private readonly lastTexts: string[] = [];

  constructor(readonly lines: LineReader) {}

  /** Moves to the next row. False at the end of the file. */
  async next(): Promise<boolean> {
    while (!this.nextInBlock()) if (!(await this.refill())) return false;
    return true;
  }

  /** Passes the blank lines and comments that come next. */
  async skipBlankLines(): Promise<void> {
    const { lines } = this;
    while (lines.hasLine || (await lines.refill())) {
      if (this.skipComment()) continue;
      const end = this.skipPadding(lines.position);
      if (!isLineEnd(lines.bytes[end])) return;
      lines.endLineAt(end);
    }
  }

  /** Calls `visit` at each remaining row, blank ones included. */
  async forEachRow(visit: () => void): Promise<void> {
    do this.visitBlock(visit);
    while (await this.refill());
  }

  /** Moves to the next row, if all of it is in memory. */
  nextInBlock(): boolean {
    while (this.lines.hasLine) {
      if (this.splitIndices()) return true;
      if (this.fieldCount > 0 || !this.skipComment()) return this.splitRest();
    }
    return false;
  }

  /** The field's value when it is up to 8 digits with no sign, point or leading zero, and otherwise -1. */
  index(field: number): number {
    return field < this.fieldCount ? this.indices[field] : -1;
  }

  /** NaN when the field is not a number. */
  number(field: number, decimalMark: number = POINT): number {
    if (field >= this.fieldCount) return NaN;
    if (this.indices[field] >= 0) return this.indices[field];
    return parseDecimal(this.lines.bytes, this.starts[field], this.ends[field], decimalMark);
  }

  text(field: number): string {
    if (field >= this.fieldCount) return "";
    // Flags and ids repeat from row to row, and comparing is much cheaper than decoding.
    if (this.holds(field, this.lastTexts[field] ?? "")) return this.lastTexts[field] ?? "";
    const { bytes } = this.lines;
    const text = bytes.toString("utf8", this.starts[field], this.ends[field]);
    this.lastTexts[field] = bytes[this.starts[field] - 1] === QUOTE ? text.replaceAll('""', '"') : text;
    return this.lastTexts[field];
  }

  texts(): string[] {
    return Array.from({ length: this.fieldCount }, (_, field) => this.text(field));
  }

  fail(problem: string, line?: number): never {
    return this.lines.fail(problem, line);
  }

  failOnOpenQuote(): never {
    return this.fail("a quote opens here and is never closed", this.lines.line + 1);
  }

  private visitBlock(visit: () => void): void {
    while (this.nextInBlock()) visit();
  }

  private async refill(): Promise<boolean> {
    const { lines } = this;
    if (lines.bytes.length - lines.position < MAX_QUOTED_BYTES && (await lines.refill())) return true;
    if (lines.hasLine) this.failOnOpenQuote();
    return false;
  }

  private skipComment(): boolean {
    const { bytes, position } = this.lines;
    let at = position;
    while (bytes[at] === SPACE) at++;
    if (!isCommentMark(bytes[at])) return false;
    if (SPREADSHEET_ERROR.test(bytes.toString("latin1", at, at + 8))) return false;
    this.comment = this.lines.readLine().replace(/^[\s#%]+/, "");
    this.commentLine = this.lines.line;
    return true;
  }

  /**
   * Reads the next row's leading fields for as long as each is an index followed by one separator, which in
   * most graph files is the whole row. False, with `fieldCount` fields read, when there is more to the row.
   */
  private splitIndices(): boolean {
    const { lines, separator, starts, ends, indices } = this;
    const { bytes } = lines;
    let at = lines.position;
    let field = 0;
    let byte = separator;
    for (; byte === separator && field < starts.length; field++, at++) {
      const start = at;
      let value = 0;
      for (byte = bytes[at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) {
        value = (Math.imul(value, 10) + byte - ZERO) | 0;
      }
      if (!isIndexLength(at - start, bytes[start]) || (byte !== separator && !isLineEnd(byte))) {
        byte = separator;
        break;
      }
      starts[field] = start;
      ends[field] = at;
      indices[field] = value;
    }
    this.fieldCount = field;
    if (byte === separator) return false;
    lines.endLineAt(at - 1);
    return true;
  }

  /** Reads the rest of the row. False, with nothing read, when a quoted field runs past the block. */
  private splitRest(): boolean {
    const { lines, fieldCount } = this;
    const { bytes, line } = lines;
    let at = fieldCount === 0 ? lines.position : this.ends[fieldCount - 1] + 1;
    for (let field = fieldCount; ; field++, at++) {
      if (field === this.starts.length) this.grow();
      const start = this.skipPadding(at);
      at = bytes[start] === QUOTE ? this.readQuoted(field, start) : this.readPlain(field, start);
      if (at === UNCLOSED) {
        lines.line = line;
        return false;
      }
      if (this.ends[field] > this.starts[field]) this.fieldCount = field + 1;
      if (isLineEnd(bytes[at])) break;
    }
    lines.endLineAt(at);
    return true;
  }

  private skipPadding(start: number): number {
    const { bytes } = this.lines;
    let at = start;
    while (bytes[at] <= SPACE && !isLineEnd(bytes[at])) {
      if (bytes[at] === this.separator && this.separator !== SPACE) break;
      at++;
    }
    return at;
  }

  /** Records a field, and returns the place of the separator or line end after it. */
  private readPlain(field: number, start: number): number {
    const { bytes } = this.lines;
    let at = start;
    let value = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
      value = (Math.imul(value, 10) + digit) | 0;
    }
    const digitsEnd = at;
    const { separator } = this;
    if (separator === SPACE) while (bytes[at] > SPACE) at++;
    else while (bytes[at] !== separator && !isLineEnd(bytes[at])) at++;
    let end = at;
    while (end > digitsEnd && bytes[end - 1] <= SPACE) end--;
    this.starts[field] = start;
    this.ends[field] = end;
    this.indices[field] = end === digitsEnd && isIndexLength(end - start, bytes[start]) ? value : -1;
    return at;
  }

  private readQuoted(field: number, opening: number): number {
    const { bytes } = this.lines;
    let lineBreaks = 0;
    let closing = opening + 1;
    for (; bytes[closing] !== QUOTE || bytes[++closing] === QUOTE; closing++) {
      if (closing >= bytes.length) return UNCLOSED;
      if (bytes[closing] === LINE_FEED) lineBreaks++;
    }
    const after = this.separator === SPACE ? closing : this.skipPadding(closing);
    // Text that only starts with a quotation, such as a title, is an ordinary field.
    if (bytes[after] > SPACE && bytes[after] !== this.separator) return this.readPlain(field, opening);
    this.lines.line += lineBreaks;
    this.recordQuoted(field, opening + 1, closing - 1);
    return after;
  }

  private recordQuoted(field: number, start: number, end: number): void {
    const { bytes } = this.lines;
    const value = parseDecimal(bytes, start, end, POINT);
    this.starts[field] = start;
    this.ends[field] = end;
    const isIndex = value === value >>> 0 && value < 10 ** MAX_INDEX_DIGITS && this.holds(field, `${value}`);
    this.indices[field] = isIndex ? value : -1;
  }

  private holds(field: number, text: string): boolean {
    const start = this.starts[field];
    if (this.ends[field] - start !== text.length) return false;
    for (let i = 0; i < text.length; i++) {
      const byte = this.lines.bytes[start + i];
      if (byte !== text.charCodeAt(i) || byte === QUOTE || byte > LAST_ASCII) return false;
    }
    return true;
  }

  private grow(): void {
    for (const name of ["starts", "ends", "indices"] as const) {
      const grown = new Int32Array(2 * this[name].length);
      grown.set(this[name]);
      this[name] = grown;
    }
  }
}

export function isCommentMark(byte: number): boolean {
  return byte === HASH || byte === PERCENT;
}

function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** Whether a run of digits is short enough for an index, and has no leading zero. */
export function isIndexLength(digits: number, firstByte: number): boolean {
  return digits === 1 || (digits > 1 && digits <= MAX_INDEX_DIGITS && firstByte !== ZERO);
}
