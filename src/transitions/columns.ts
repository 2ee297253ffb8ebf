import { quoted } from "../base/text/line-reader.js";
import { plainName } from "../base/text/table.js";
import type { Records } from "./records.js";
import { type Role, roleOf } from "./roles.js";

/** The columns that play each part in a log. */
export interface LogColumns {
  readonly observation: readonly number[];
  /** Matches `observation` entry by entry. Absent when each row holds one state. */
  readonly next?: readonly number[];
  readonly episodeIds: readonly number[];
  /** Flags on an episode's last row. */
  readonly ends: readonly number[];
  /** Flags on an episode's first row. */
  readonly starts: readonly number[];
  /** Step numbers, which rise within an episode. */
  readonly steps: readonly number[];
  /** Times and row numbers, which never fall within an episode. Only for logs with no better sign. */
  readonly clocks: readonly number[];
}

const NEXT_MARK = /(^|_)(next|new|prime)(?=_|$)|^next/;

/** Tells the columns apart by their names. `chosen` names the observation columns, overruling the guess. */
export function findColumns(records: Records, chosen?: readonly string[]): LogColumns {
  const log = new NamedColumns(records);
  const observation = chosen ? chosen.flatMap((name) => log.called(name)) : log.guessObservation();
  const withRole = (role: Role): number[] =>
    log.withRole(role).filter((column) => !observation.includes(column));
  const [episodeIds, ends, starts, steps] = (["episodeId", "end", "start", "step"] as const).map(withRole);
  const hasBetterSign = episodeIds.length + ends.length + starts.length + steps.length > 0;
  const clocks = hasBetterSign ? [] : withRole("clock");
  return { observation, next: log.nextOf(observation), episodeIds, ends, starts, steps, clocks };
}

class NamedColumns {
  private readonly plain: readonly string[];
  private readonly known: ReadonlySet<string>;
  private readonly roles: readonly (Role | undefined)[];
  /** The column that holds the next value, by the plain name of the column that it follows. */
  private readonly successors = new Map<string, number>();

  constructor(private readonly records: Records) {
    this.plain = records.names.map((name) => plainName(name.replace(/['′]/, " prime ")));
    this.known = new Set(this.plain);
    // Alone, either letter may well be a coordinate.
    const isTextbookTuple = this.known.has("a") && this.known.has("r");
    this.roles = this.plain.map((name) => (isTextbookTuple && /^[ar]$/.test(name) ? "other" : roleOf(name)));
    for (const [column, name] of this.plain.entries()) {
      const followed = plainName(name.replace(NEXT_MARK, ""));
      const isNext = followed !== name && (name.includes("next") || this.known.has(followed));
      if (isNext && this.roles[column] !== "start") this.successors.set(followed, column);
    }
  }

  withRole(role: Role | undefined): number[] {
    return [...this.roles.keys()].filter((column) => this.roles[column] === role);
  }

  /** The column of that name or, failing that, those that begin with it, as obs_0 and obs_1 do with "obs". */
  called(name: string): number[] {
    const { names } = this.records;
    const wanted = plainName(name);
    const exact = names.includes(name) ? names.indexOf(name) : this.plain.indexOf(wanted);
    if (exact >= 0) return [exact];
    const family = this.present(
      [...names.keys()].filter((column) => this.plain[column].startsWith(`${wanted}_`)),
    );
    return family.length > 0 ? family : this.fail(`there is no column ${quoted(name)}`);
  }

  guessObservation(): number[] {
    const { records } = this;
    if (!records.isNamed)
      records.fail(
        "the columns have no names; add a header, or give the observation's positions, as in --columns 1,2",
        records.firstLine,
      );
    const usable = (role?: Role): number[] =>
      this.present(this.withRole(role)).filter((column) => records.mayHoldNumbers[column]);
    for (const [followed, column] of this.successors) {
      const isObservation = (roleOf(followed) ?? "observation") === "observation";
      if (isObservation && !this.known.has(followed) && records.mayHoldNumbers[column]) {
        this.fail(`column ${quoted(records.names[column])} has no column for the state before it`);
      }
    }
    const [labelled, unknown] = [usable("observation"), usable(undefined)];
    const paired = unknown.filter((column) => this.successors.has(this.plain[column]));
    const found = this.present([...labelled, ...paired]);
    const columns = found.length > 0 ? found : unknown;
    return columns.length > 0 ? columns : this.fail("no column looks like an observation of numbers");
  }

  nextOf(observation: readonly number[]): number[] | undefined {
    const next = observation.flatMap((column) => this.successors.get(this.plain[column]) ?? []);
    if (next.length === 0) return undefined;
    const lacking = observation.find((column) => !this.successors.has(this.plain[column]));
    if (lacking === undefined) return next;
    return this.fail(`column ${quoted(this.records.names[lacking])} has no next value, unlike the others`);
  }

  /** Leaves out next-value columns. The order is the file's, or that of the names' numbers, as in obs_2, obs_10. */
  private present(columns: readonly number[]): number[] {
    const later = new Set(this.successors.values());
    const kept = columns.filter((column) => !later.has(column));
    const stems = new Set(kept.map((column) => this.plain[column].replace(/\d+$/, "#")));
    const rank = (column: number): number =>
      stems.size === 1 ? Number(/\d*$/.exec(this.plain[column])) : column;
    return kept.sort((a, b) => rank(a) - rank(b));
  }

  private fail(problem: string): never {
    const { names } = this.records;
    const listed = names.slice(0, 12).map(quoted).join(", ") + (names.length > 12 ? ", ..." : "");
    return this.records.fail(
      `${problem}; choose the observation with --columns from ${listed}`,
      this.records.firstLine,
    );
  }
}
