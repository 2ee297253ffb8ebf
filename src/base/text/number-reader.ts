import { COMMA, POINT, SEMICOLON } from "./ascii.js";
import { quoted } from "./line-reader.js";
import type { RowReader } from "./row-reader.js";

const NO_MARK = -1;
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Reads a table's numbers, and learns from them whether its decimal mark is a point or a comma. */
export class NumberReader {
  /** The decimal mark. Until a value has shown it, this matches no byte, so only whole numbers parse. */
  mark: number = NO_MARK;
  /** The first value such as 1,234, kept until another shows what its mark means. */
  private doubt?: { readonly text: string; readonly line: number; readonly mark: number };

  constructor(private readonly rows: RowReader) {}

  /** NaN when the field is not a number. */
  read(field: number): number {
    const value = this.rows.number(field, this.mark);
    return Number.isNaN(value) ? this.readWithNewMark(field) : value;
  }

  /** Call after the last row. */
  requireKnownMark(): void {
    if (this.doubt && this.doubt.mark !== this.mark) this.failOn(this.doubt);
  }

  private readWithNewMark(field: number): number {
    const { rows } = this;
    const mark = Number.isNaN(rows.number(field, POINT)) ? COMMA : POINT;
    const value = rows.number(field, mark);
    if (Number.isNaN(value)) return NaN;
    const found = { text: rows.text(field), line: rows.lines.line, mark };
    // Points group thousands only where commas are decimal, and spreadsheets there write semicolons.
    const mayGroup = MAYBE_THOUSANDS.test(found.text) && (mark === COMMA || rows.separator === SEMICOLON);
    if (this.mark !== NO_MARK || (mayGroup && this.doubt && this.doubt.mark !== mark)) this.failOn(found);
    if (mayGroup) this.doubt ??= found;
    else this.mark = mark;
    return value;
  }

  private failOn({ text, line }: { text: string; line: number }): never {
    return this.rows.fail(
      `cannot tell whether ${quoted(text)} has a decimal mark or a thousands mark; save the file with commas between columns, decimal points and no thousands marks`,
      line,
    );
  }
}
