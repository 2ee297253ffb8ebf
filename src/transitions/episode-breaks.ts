import type { LogColumns } from "./columns.js";
import { failOnCell, type Records, readFlag } from "./records.js";

/** Follows the columns that tell where episodes end. */
export class EpisodeBreaks {
  private isAtEnd = false;
  private readonly lastIds: unknown[] = [];
  private readonly lastCounts: Float64Array;

  constructor(
    private readonly records: Records,
    private readonly columns: LogColumns,
  ) {
    this.lastCounts = new Float64Array(records.names.length).fill(-Infinity);
  }

  /** Whether the current row belongs to another episode than the one before. Call once for each row. */
  startsEpisode(): boolean {
    const { records } = this;
    const { episodeIds, ends, starts, steps, clocks } = this.columns;
    let isStart = this.isAtEnd;
    this.isAtEnd = false;
    for (const column of episodeIds) if (this.idChanged(column)) isStart = true;
    for (const column of starts) if (readFlag(records, column)) isStart = true;
    for (const column of ends) if (readFlag(records, column)) this.isAtEnd = true;
    for (const column of clocks) if (this.riseOf(column) < 0) isStart = true;
    for (const column of steps) {
      const rise = this.riseOf(column);
      if (Number.isNaN(rise)) failOnCell(records, column, "a step number");
      if (rise <= 0) isStart = true;
    }
    return isStart;
  }

  private idChanged(column: number): boolean {
    const { records, lastIds } = this;
    const id = records.value(column);
    // An id given only on an episode's first row, as in merged cells, holds for the rows below.
    if (id === lastIds[column] || id === "") return false;
    if (typeof id === "object") failOnCell(records, column, "one id");
    lastIds[column] = id;
    return true;
  }

  private riseOf(column: number): number {
    const count = this.records.number(column);
    const rise = count - this.lastCounts[column];
    this.lastCounts[column] = count;
    return rise;
  }
}
