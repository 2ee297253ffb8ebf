import { plainName } from "../../base/text/table.js";
import type { SampleRow, TableLayout } from "../../base/text/table-layout.js";

export interface EdgeColumns {
  readonly source: number;
  readonly target: number;
  readonly weight?: number;
}

const NOUN = "(node|vertex|id|name|user|gene|protein|item)";
const SOURCE = new RegExp(
  `^(${NOUN}?(source|src|from|origin|start|head|parent|sender)${NOUN}*|(${NOUN}+|v)(1|a))$`,
);
const TARGET = new RegExp(
  `^(${NOUN}?(target|tgt|dst|dest|destination|to|end|tail|child|receiver|recipient)${NOUN}*|(${NOUN}+|v)(2|b))$`,
);
const WEIGHT = /(^|_)weights?(_|$)|^(w|wt)$/;
const AMOUNT = /^(count|value|strength|capacity|similarity|score|frequency)$/;
const ROW_NUMBER = /^(|unnamed_0|index)$/;
const NOT_A_WEIGHT = /(^|_)(id|key|index|label|type|kind|class|layer|time|timestamp|ts|t|date|year)(_|$)/;

/** Vertices are often called node1 and node2, so such names mark a header only above names of another kind. */
export function isUsualEdgeHeader(fields: readonly string[], sample: readonly SampleRow[]): boolean {
  const ends = [SOURCE, TARGET].flatMap(
    (pattern) => fields.find((name) => pattern.test(joinedName(name))) ?? [],
  );
  if (ends.length < 2) return false;
  const stem = /^(.*)[1a]$/i.exec(ends[0])?.[1];
  if (stem === undefined) return true;
  return (
    sample.length > 1 &&
    !sample.some((row) => row.fields !== fields && row.fields.some((name) => name.startsWith(stem)))
  );
}

/** Finds the columns by their names, and otherwise by their order. */
export function findEdgeColumns(
  header: readonly string[] | undefined,
  { width, numeric }: TableLayout,
): EdgeColumns {
  if (!header) return { source: 0, target: 1, weight: width > 2 ? 2 : undefined };
  const names = header.map(plainName);
  const columns = [...names.keys()].filter((column) => names.length < 3 || !ROW_NUMBER.test(names[column]));
  const named = (pattern: RegExp): number | undefined =>
    columns.find((column) => pattern.test(names[column]));
  const namedWeight = columns.length > 2 ? (named(WEIGHT) ?? named(AMOUNT)) : undefined;
  const others = columns.filter((column) => column !== namedWeight);
  const namedEnds = [SOURCE, TARGET].flatMap(
    (pattern) => others.find((column) => pattern.test(joinedName(names[column]))) ?? [],
  );
  const [source = 0, target = 1] = namedEnds.length === 2 ? namedEnds : others;
  const isWeight = (column: number): boolean =>
    column !== source && column !== target && numeric[column] && !NOT_A_WEIGHT.test(names[column]);
  return { source, target, weight: namedWeight ?? others.find(isWeight) };
}

function joinedName(name: string): string {
  return plainName(name).replaceAll("_", "");
}
