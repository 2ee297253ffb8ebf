import { commonest, laterHalf, looksNumeric } from "./separator.js";

export interface SampleRow {
  readonly line: number;
  readonly fields: readonly string[];
}

export interface HeaderRules {
  /** Overrules the guess of whether the table has a header. */
  readonly header?: boolean;
  /** Whether these are usual column names, which mark a header even above columns of text. */
  readonly isUsualHeader?: (fields: readonly string[], sample: readonly SampleRow[]) => boolean;
}

export interface TableLayout {
  /** The usual number of fields in a row of data. */
  readonly width: number;
  /** For each column, whether it mostly holds numbers. */
  readonly numeric: readonly boolean[];
  readonly titles: readonly SampleRow[];
  readonly header?: SampleRow;
  readonly data: readonly SampleRow[];
  /** A row right above the header that could as well be data, or the header itself. */
  readonly doubtful?: SampleRow;
}

type Shape = Pick<TableLayout, "width" | "numeric">;

const MOST_ROWS_ABOVE_HEADER = 20;

/** Divides the first rows of a table, blank ones aside, into titles, a header and data. */
export function findLayout(sample: readonly SampleRow[], separator: string, rules: HeaderRules): TableLayout {
  const firstWide = sample.findIndex(({ fields }) => fields.length > 1);
  const rows = sample.slice(Math.max(firstWide, 0));
  const shape = shapeOf(rows);
  const preamble = rules.header === false ? [] : preambleOf(rows, shape, rules);
  const last = preamble.at(-1);
  // A header may name columns that are empty, unless blanks are the separator.
  const fits = (count: number): boolean =>
    count === shape.width || (count > shape.width && separator !== " ");
  const isHeader =
    last && (rules.header || rules.isUsualHeader?.(last.fields, rows) || fits(last.fields.length));
  const header = isHeader ? last : rules.header ? rows[0] : undefined;
  const data = rows.slice(preamble.length || (header ? 1 : 0));
  const titles = sample.slice(0, sample.length - data.length - (header ? 1 : 0));
  const above = titles.at(-1);
  const isDoubtful =
    header &&
    above?.line === header.line - 1 &&
    shape.width > 1 &&
    filledCount(above) === header.fields.length;
  return { ...shape, titles, header, data, doubtful: isDoubtful ? above : undefined };
}

function shapeOf(rows: readonly SampleRow[]): Shape {
  const body = laterHalf(rows);
  const width = commonest(body.map(({ fields }) => fields.length));
  const mostlyNumeric = (among: readonly SampleRow[], column: number): boolean =>
    2 * among.filter(({ fields }) => looksNumeric(fields[column] ?? "")).length > among.length;
  const numeric = Array.from(
    { length: width },
    (_, column) => mostlyNumeric(body, column) || mostlyNumeric(rows, column),
  );
  return { width, numeric };
}

/** The leading rows, down to the last that names columns. */
function preambleOf(rows: readonly SampleRow[], shape: Shape, rules: HeaderRules): SampleRow[] {
  let length = 0;
  for (const [index, row] of rows.slice(0, MOST_ROWS_ABOVE_HEADER).entries()) {
    if (rules.isUsualHeader?.(row.fields, rows)) return rows.slice(0, index + 1);
    if (isNumericData(row, shape)) break;
    if (isTextAboveNumbers(row, shape) && !recursAsValue(row, rows)) length = index + 1;
  }
  return rows.slice(0, length);
}

function isNumericData({ fields }: SampleRow, { numeric }: Shape): boolean {
  if (fields.every(looksNumeric)) return true;
  return numeric.includes(true) && numeric.every((is, column) => !is || looksNumeric(fields[column] ?? ""));
}

function isTextAboveNumbers({ fields }: SampleRow, { numeric }: Shape): boolean {
  const aboveNumbers = fields.filter((field, column) => numeric[column] && field !== "");
  return aboveNumbers.length > 0 && !aboveNumbers.some(looksNumeric);
}

/** Vertices with names may stand among numbered ones, but a column's name is not also a value in it. */
function recursAsValue({ fields }: SampleRow, rows: readonly SampleRow[]): boolean {
  const names = new Set(fields.filter((field) => field !== ""));
  const sharesSome = (other: SampleRow): boolean =>
    other.fields.some((field) => names.has(field)) && other.fields.some(looksNumeric);
  return rows.some((other) => other.fields !== fields && sharesSome(other));
}

function filledCount({ fields }: SampleRow): number {
  return fields.filter((field) => field !== "").length;
}
