import { quoted } from "../base/text/line-reader.js";

/** A log's rows, one at a time, whatever the file's format. */
export interface Records {
  readonly names: readonly string[];
  /** For each column, whether its first rows could be observations: false for free text. */
  readonly mayHoldNumbers: readonly boolean[];
  /** False when the file has no header, so that `names` are the columns' positions. */
  readonly isNamed: boolean;
  /** The line of the header, or of the first row. */
  readonly firstLine: number;
  forEachRow(visit: () => void): Promise<void>;
  /** The current row's cell, or NaN when it is not one number. */
  number(column: number): number;
  /** The current row's cell as text or as a JSON value; "" when it is empty. */
  value(column: number): unknown;
  fail(problem: string, line?: number): never;
}

const TRUE_WORDS = ["true", "t", "yes", "y", "wahr", "vrai", "verdadero", "vero"];
const FALSE_WORDS = ["false", "f", "no", "n", "falsch", "faux", "falso"];
const FLAG_WORDS = new Map<unknown, number>([
  ...TRUE_WORDS.flatMap(spellings).map((word) => [word, 1] as const),
  ...FALSE_WORDS.flatMap(spellings).map((word) => [word, 0] as const),
]);
const STARTS_LIKE_NUMBER = /^(array|tensor)?[-+−([\s]*[.,]?\p{Nd}/u;
/** How Python prints a list, a tuple, a NumPy array or a tensor. "(5)" is none: accountants mean -5. */
const PRINTED_LIST = /^(?:(?:array|tensor)\()?\[+([^[\]]*)\]+(?:,[^[\]]*\)|\))?$|^\(([^,]*,.*)\)$/;

function spellings(word: string): string[] {
  return [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)];
}

/** Errs towards yes, so that a spoilt observation column gives an error instead of being left out. */
export function mayBeNumbers(cells: readonly unknown[]): boolean {
  const filled = cells.filter((cell) => cell !== "");
  const isNumberLike = (cell: unknown): boolean =>
    typeof cell !== "string" || STARTS_LIKE_NUMBER.test(cell) || /^(true|false|nan)$/i.test(cell);
  return filled.length === 0 || filled.some(isNumberLike);
}

/** Appends the cell's number, or its list of numbers, to `values`. */
export function readNumbers(records: Records, column: number, values: { push(value: number): void }): void {
  const number = records.number(column);
  if (Number.isFinite(number)) {
    values.push(number);
    return;
  }
  const cell = records.value(column);
  for (const item of itemsOf(cell)) {
    const value = toNumber(item);
    if (!Number.isFinite(value)) {
      const fix = "correct it or, if the column is no observation, name those that are with --columns";
      failOnCell(records, column, `finite numbers; ${fix}`, item);
    }
    values.push(value);
  }
}

/** An empty cell counts as false. */
export function readFlag(records: Records, column: number): boolean {
  const cell = records.value(column);
  if (cell === "") return false;
  let value = FLAG_WORDS.get(cell) ?? records.number(column);
  if (Number.isNaN(value)) {
    const items = itemsOf(cell);
    if (items.length === 1) value = toNumber(items[0]);
  }
  if (value !== 0 && value !== 1) failOnCell(records, column, "true, false, 1 or 0");
  return value === 1;
}

export function failOnCell(
  records: Records,
  column: number,
  expected: string,
  item: unknown = records.value(column),
): never {
  const shown = typeof item === "object" && item !== null ? "a list or an object" : quoted(String(item));
  const found = item === "" ? "is empty" : `holds ${shown}`;
  return records.fail(`column ${quoted(records.names[column])} ${found}, but needs ${expected}`);
}

function itemsOf(cell: unknown): readonly unknown[] {
  // A vectorised environment wraps each observation in a batch of one.
  if (Array.isArray(cell)) return cell.length === 1 && Array.isArray(cell[0]) ? cell[0] : cell;
  const list = typeof cell === "string" ? PRINTED_LIST.exec(cell) : null;
  if (!list) return [cell];
  const items = (list[1] ?? list[2]).replace(/np\.\w+\(|\)/g, "");
  return items.match(/[^\s,]+/g) ?? [cell];
}

function toNumber(item: unknown): number {
  if (typeof item === "number" || typeof item === "boolean") return Number(item);
  if (typeof item !== "string" || item.trim() === "") return NaN;
  return FLAG_WORDS.get(item) ?? Number(item);
}
