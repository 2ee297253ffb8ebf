import * as ascii from "./ascii.js";

// Local constants fold into the compiled loop, while imported ones are loaded and checked at each use.
const { LOWER_E, MINUS, PLUS, UPPER_E, ZERO } = ascii;

/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * The number written in `bytes` from `start` to `end`, with `mark` as its decimal mark, or NaN. It equals
 * what `Number` gives, but makes no string for usual numbers, which is several times faster.
 */
export function parseDecimal(bytes: Buffer, start: number, end: number, mark: number): number {
  const first = afterSign(bytes, start);
  // The digits form the whole number high * lowScale + low, which may be too long for one double.
  let high = 0;
  let low = 0;
  let lowScale = 1;
  let markAt = -1;
  let at = first;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) {
      if (bytes[at] !== mark || markAt >= 0) break;
      markAt = at;
    } else if (high < 1e8) high = (Math.imul(high, 10) + digit) | 0;
    else {
      low = low * 10 + digit;
      lowScale *= 10;
    }
  }
  if (at - first <= (markAt < 0 ? 0 : 1)) return NaN;
  const exponent = (markAt < 0 ? 0 : markAt + 1 - at) + (at < end ? parseExponent(bytes, at, end) : 0);
  if (Number.isNaN(exponent)) return NaN;
  const size = scale(high, low, lowScale, exponent);
  if (Number.isNaN(size)) return Number(bytes.toString("latin1", start, end).replace(",", "."));
  return bytes[start] === MINUS ? -size : size;
}

function afterSign(bytes: Buffer, at: number): number {
  return bytes[at] === MINUS || bytes[at] === PLUS ? at + 1 : at;
}

function parseExponent(bytes: Buffer, start: number, end: number): number {
  const first = afterSign(bytes, start + 1);
  if ((bytes[start] !== LOWER_E && bytes[start] !== UPPER_E) || first >= end) return NaN;
  let exponent = 0;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return NaN;
    exponent = exponent * 10 + digit;
  }
  return bytes[start + 1] === MINUS ? -exponent : exponent;
}

/** (high * lowScale + low) * 10^exponent, correctly rounded, or NaN where that is not certain. */
function scale(high: number, low: number, lowScale: number, exponent: number): number {
  if (Math.abs(exponent) >= POWERS_OF_TEN.length) return NaN;
  const power = POWERS_OF_TEN[Math.abs(exponent)];
  const digits = high * lowScale;
  if (digits < 4e15) return exponent < 0 ? (digits + low) / power : (digits + low) * power;
  if (exponent > 0 || lowScale > 1e15) return NaN;
  // Divide in twice the precision: a rounded quotient, and a correction from its exact remainder.
  const quotient = digits / power;
  const lostDigits = productError(high, lowScale) + low;
  const correction = (digits - quotient * power - productError(quotient, power) + lostDigits) / power;
  const rounded = quotient + correction * (1 + 1e-14);
  return rounded === quotient + correction * (1 - 1e-14) ? rounded : NaN;
}

/** What rounding removes from a * b (Dekker's product). */
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function upperHalf(value: number): number {
  const shifted = value * (2 ** 27 + 1);
  return shifted - (shifted - value);
}
