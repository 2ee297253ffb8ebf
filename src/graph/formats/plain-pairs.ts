import * as ascii from "../../base/text/ascii.js";
import { parseDecimal } from "../../base/text/decimal.js";
import { isIndexLength, type RowReader } from "../../base/text/row-reader.js";
import type { PairList } from "./listing.js";

const { CARRIAGE_RETURN, LINE_FEED, NINE, ZERO } = ascii;

/** A longer loop is compiled before its exit has ever run, and then falls back to the interpreter at each exit. */
const ROWS_PER_CALL = 128;

export interface PlainRows {
  /** The numbers from `lowest` to `highest` are accepted, and `lowest` is subtracted from each. */
  readonly lowest: number;
  readonly highest: number;
  readonly mostPairs: number;
}

/**
 * A shortcut for the commonest large files: takes the rows that follow for as long as each is just two indices
 * and, if `pairs` has weights, a valid weight. Any other row is left to the general reader.
 */
export function takePlainPairs(
  { lines, separator }: RowReader,
  pairs: PairList,
  form: PlainRows,
  decimalMark: number,
): void {
  const { bytes } = lines;
  const { lowest, highest } = form;
  const sources = pairs.sources.values;
  const targets = pairs.targets.values;
  const weights = pairs.weights?.values;
  const end = Math.min(form.mostPairs, sources.length, pairs.length + ROWS_PER_CALL);
  let position = lines.position;
  let count = pairs.length;
  for (; count < end && position < bytes.length; count++) {
    let at = position;
    let source = 0;
    let byte = bytes[at];
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at])
      source = (Math.imul(source, 10) + byte - ZERO) | 0;
    if (byte !== separator || !isIndexLength(at - position, bytes[position])) break;
    const second = ++at;
    let target = 0;
    for (byte = bytes[at]; byte >= ZERO && byte <= NINE; byte = bytes[++at])
      target = (Math.imul(target, 10) + byte - ZERO) | 0;
    if (!isIndexLength(at - second, bytes[second])) break;
    if (weights) {
      if (byte !== separator) break;
      const third = ++at;
      for (byte = bytes[at]; byte > CARRIAGE_RETURN && byte !== separator; ) byte = bytes[++at];
      weights[count] = parseDecimal(bytes, third, at, decimalMark);
      if (!(weights[count] >= 0 && weights[count] < Infinity)) break;
    }
    if (byte === CARRIAGE_RETURN) byte = bytes[++at];
    if (byte !== LINE_FEED || source < lowest || source > highest || target < lowest || target > highest)
      break;
    sources[count] = source - lowest;
    targets[count] = target - lowest;
    position = at + 1;
  }
  lines.position = position;
  lines.line += count - pairs.length;
  pairs.extendTo(count);
}
