import { spreadIndices } from "./arrays.js";

const SAMPLE_SIZE = 1000;
const TAIL_SHARE = 0.01;
/** In spans of the bulk. It is wide, so that it catches codes such as -9999 and never a rare but real state. */
const FENCE = 50;

/** Calls `visit` with the offset of each row-major state, except those absurdly far from the rest. */
export function forEachPlausibleState(
  states: ArrayLike<number>,
  size: number,
  visit: (offset: number) => void,
): void {
  const rows = spreadIndices(states.length / size, SAMPLE_SIZE);
  const tail = Math.floor(TAIL_SHARE * rows.length);
  const fences = Array.from({ length: size }, (_, axis) => {
    const sorted = new Float64Array(rows.length).map((_, index) => states[rows[index] * size + axis]).sort();
    const [low, high] = [sorted[tail], sorted[rows.length - 1 - tail]];
    const reach = FENCE * (high - low) || Infinity;
    return { low: low - reach, high: high + reach };
  });
  for (let offset = 0; offset < states.length; offset += size) {
    let axis = 0;
    while (
      axis < size &&
      states[offset + axis] >= fences[axis].low &&
      states[offset + axis] <= fences[axis].high
    )
      axis++;
    if (axis === size) visit(offset);
  }
}
