type NumberArray = Uint8Array | Int32Array | Float64Array;

/** An expected length may come from a file, and so may be false. */
const MOST_RESERVED = 2 ** 24;

/** A typed array that grows by doubling. Capacity that is never written costs no physical memory. */
export class NumberList<Values extends NumberArray> {
  length = 0;
  /** Holds the entries, and spare room after them. Any `push` may replace it. */
  values: Values;

  constructor(
    private readonly ArrayType: new (length: number) => Values,
    expectedLength = 0,
  ) {
    this.values = new ArrayType(Math.min(Math.max(expectedLength, 1024), MOST_RESERVED));
  }

  push(value: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = value;
  }

  /** A view of the entries, not a copy. */
  view(): Values {
    return this.values.subarray(0, this.length) as Values;
  }

  private grow(): void {
    const grown = new this.ArrayType(2 * this.length);
    grown.set(this.values);
    this.values = grown;
  }
}
