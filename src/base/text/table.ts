import { NINE } from "./ascii.js";
import type { LineReader } from "./line-reader.js";
import { NumberReader } from "./number-reader.js";
import { RowReader } from "./row-reader.js";
import { guessSeparator, looksNumeric } from "./separator.js";
import { findLayout, type HeaderRules, type SampleRow, type TableLayout } from "./table-layout.js";

const SAMPLE_ROWS = 100;
const SAMPLE_LINE_LENGTH = 10_000;
const MAX_COLUMNS = 100_000;
const TOTALS_LABEL = /^(grand )?(total|sum)s?:?$/i;

/** Delimited text as people save it: any usual separator, titles, a header or none, and empty rows. */
export class Table {
  readonly numbers: NumberReader;

  private constructor(
    readonly rows: RowReader,
    readonly layout: TableLayout,
    /** The last comment above the first row, if it has a word for each column, as NumPy and SNAP write. */
    readonly commentHeader?: readonly string[],
  ) {
    this.numbers = new NumberReader(rows);
  }

  static async open(lines: LineReader, rules: HeaderRules = {}): Promise<Table> {
    const rows = new RowReader(lines);
    await rows.skipBlankLines();
    const { comment } = rows;
    await lines.refill();
    const separator = guessSeparator(lines.peek(() => sampleLines(lines)));
    rows.separator = separator.charCodeAt(0);
    const sample = lines.peek(() => sampleRows(rows));
    const layout = findLayout(sample, separator, rules);
    const words = comment
      .trim()
      .split(separator === " " ? /\s+/ : separator)
      .map((word) => word.trim());
    const namesColumns = words.length === layout.width && words.every((word) => word && !looksNumeric(word));
    return new Table(rows, layout, namesColumns ? words : undefined);
  }

  /** Calls `visit` with `rows` at each row of data. */
  async forEachRow(visit: () => void): Promise<void> {
    const { rows, layout } = this;
    const lastLineAbove = (layout.header ?? layout.titles.at(-1))?.line ?? 0;
    const startsWithNumber = layout.numeric[0] === true;
    await rows.forEachRow(() => {
      if (rows.fieldCount === 0 || rows.lines.line <= lastLineAbove) return;
      if (startsWithNumber && rows.lines.bytes[rows.starts[0]] > NINE && !this.isDataDespiteText()) return;
      visit();
    });
    this.numbers.requireKnownMark();
  }

  /** Files that were joined end to end repeat their header. */
  private isDataDespiteText(): boolean {
    const { rows, layout } = this;
    if (TOTALS_LABEL.test(rows.text(0))) rows.fail("this is a row of totals; remove it");
    return !layout.header?.fields.every((name, column) => rows.text(column) === name);
  }
}

/** A column's name in lower case, with an underscore between its words: "Next Obs[0]" is "next_obs_0". */
export function plainName(name: string): string {
  const spaced = name.normalize("NFKC").replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, " ");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");
}

function sampleLines(lines: LineReader): string[] {
  const sample: string[] = [];
  while (sample.length < SAMPLE_ROWS && lines.hasLine) {
    const line = lines.readLine();
    if (/^\s*[^\s#%]/.test(line)) sample.push(line.slice(0, SAMPLE_LINE_LENGTH));
  }
  return sample;
}

function sampleRows(rows: RowReader): SampleRow[] {
  const sample: SampleRow[] = [];
  while (sample.length < SAMPLE_ROWS && rows.nextInBlock()) {
    if (rows.fieldCount > MAX_COLUMNS) rows.fail(`the row has more than the limit of ${MAX_COLUMNS} columns`);
    if (rows.fieldCount > 0) sample.push({ line: rows.lines.line, fields: rows.texts() });
  }
  if (sample.length > 0) return sample;
  return rows.lines.hasLine ? rows.failOnOpenQuote() : rows.fail("the file has no rows of data");
}
