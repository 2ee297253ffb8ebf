import { NumberList } from "../base/number-list.js";
import { quoted } from "../base/text/line-reader.js";
import { type Records, readNumbers } from "./records.js";

const MAX_VALUES = 500_000_000;

/** The states read so far, and which of them follow each other. */
export class StateLog {
  readonly values = new NumberList(Float64Array);
  readonly continues = new NumberList(Uint8Array);
  /** How many numbers each observation column held in the first state. */
  readonly columnSizes: number[] = [];
  size = 0;

  constructor(private readonly records: Records) {}

  get count(): number {
    return this.continues.length;
  }

  /** Adds the state in the current row's `columns`. */
  add(columns: readonly number[], followsLast: boolean): void {
    const { records, values, columnSizes } = this;
    for (let place = 0; place < columns.length; place++) {
      const start = values.length;
      readNumbers(records, columns[place], values);
      const size = values.length - start;
      if (this.count === 0) this.learnSize(size, columns[place]);
      else if (size !== columnSizes[place])
        this.failOnSize(columns[place], size, `earlier rows hold ${columnSizes[place]}`);
    }
    if (values.length > MAX_VALUES)
      records.fail(`the states hold more numbers than the limit of ${MAX_VALUES}`);
    if (followsLast && this.count > 0) this.continues.values[this.count - 1] = 1;
    this.continues.push(0);
  }

  /** Removes the last state if it equals the one before it, and tells whether it did. */
  dropRepeat(): boolean {
    const { values, size } = this;
    const last = values.length - size;
    for (let i = last; i < values.length; i++) if (values.values[i] !== values.values[i - size]) return false;
    values.length = last;
    this.continues.length--;
    return true;
  }

  private learnSize(size: number, column: number): void {
    if (size === 0) this.failOnSize(column, size, "an observation needs at least one");
    this.columnSizes.push(size);
    this.size += size;
  }

  private failOnSize(column: number, size: number, expectation: string): never {
    return this.records.fail(
      `column ${quoted(this.records.names[column])} holds ${size} numbers, but ${expectation}`,
    );
  }
}
