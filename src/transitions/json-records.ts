import type { LineReader } from "../base/text/line-reader.js";
import { mayBeNumbers, type Records } from "./records.js";

type JsonObject = Record<string, unknown>;
/** The keys that lead to a value in nested objects. */
type Path = readonly string[];

const SAMPLE_ROWS = 100;
const DEEPEST_NESTING = 4;

export function startsLikeJson(lines: LineReader): boolean {
  return /^\s*\{\s*"/.test(lines.bytes.toString("utf8", lines.position, lines.position + 256));
}

/** Nested objects become columns with dotted names, such as "obs.position". */
export function openJsonRecords(lines: LineReader): Records {
  const sample = lines.peek(() => sampleObjects(lines));
  const pathsByName = new Map(
    sample.flatMap((row) => pathsIn(row, [])).map((path) => [path.join("."), path]),
  );
  const paths = [...pathsByName.values()];
  let row: JsonObject | undefined;
  const value = (column: number): unknown => valueAt(row, paths[column]);
  const visitBlock = (visit: () => void): void => {
    for (row = nextObject(lines); row; row = nextObject(lines)) visit();
  };
  return {
    names: [...pathsByName.keys()],
    mayHoldNumbers: paths.map((path) => mayBeNumbers(sample.map((object) => valueAt(object, path)))),
    isNamed: true,
    firstLine: 1,
    async forEachRow(visit: () => void): Promise<void> {
      do visitBlock(visit);
      while (await lines.refill());
    },
    number(column: number): number {
      const cell = value(column);
      return typeof cell === "number" || (typeof cell === "string" && cell.trim() !== "")
        ? Number(cell)
        : NaN;
    },
    value,
    fail: (problem, line) => lines.fail(problem, line),
  };
}

function sampleObjects(lines: LineReader): JsonObject[] {
  const sample: JsonObject[] = [];
  while (sample.length < SAMPLE_ROWS) {
    const object = nextObject(lines);
    if (!object) break;
    sample.push(object);
  }
  return sample.length > 0 ? sample : lines.fail("the file has no rows of data");
}

/** The next object of this block. */
function nextObject(lines: LineReader): JsonObject | undefined {
  while (lines.hasLine) {
    const line = lines.readLine().trim();
    if (line === "") continue;
    // Python writes NaN and Infinity, which JSON lacks. They matter only in a column that is read.
    const parsed = parseJson(line) ?? parseJson(line.replace(/(?<=[:,[] ?)(NaN|-?Infinity)/g, '"$1"'));
    return isObject(parsed)
      ? parsed
      : lines.fail("this is not one whole JSON object, as JSON Lines needs on each line");
  }
  return undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function pathsIn(value: unknown, path: Path): Path[] {
  if (!isObject(value)) return [path];
  if (path.length === DEEPEST_NESTING) return [];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]));
}

function valueAt(row: unknown, path: Path): unknown {
  let value = row;
  for (const key of path) value = isObject(value) ? value[key] : undefined;
  return isObject(value) ? "{...}" : (value ?? "");
}
