import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import * as v from "valibot";
import { UserError } from "../base/errors.js";
import { seedSchema, validate, wholeNumber } from "../base/validation.js";
import { MAX_VERTICES } from "../graph/limits.js";
import { SPLITS } from "../partition/options.js";
import { hasGpmetis, METIS_MODES, type MetisMethod } from "./gpmetis.js";
import type { GraphSource } from "./jobs.js";
import type { BenchmarkFailure, BenchmarkResults, BenchmarkRow, GraphSize, Measurement } from "./results.js";
import { runJob } from "./run-job.js";

const optionsSchema = v.strictObject({
  /** Without files, graphs of these `sizes` are generated. */
  files: v.array(v.string()),
  sizes: v.array(wholeNumber(2, MAX_VERTICES)),
  parts: v.array(wholeNumber(2)),
  splits: v.array(v.picklist(SPLITS)),
  threads: wholeNumber(1),
  repeats: wholeNumber(1),
  seed: seedSchema,
});

export type BenchmarkOptions = v.InferOutput<typeof optionsSchema>;

export interface BenchmarkContext {
  readonly reading: GraphSource["reading"];
  readonly signal: AbortSignal;
  readonly onProgress: (done: number, total: number, run: string) => void;
}

interface Subject {
  readonly name: string;
  prepare(): Promise<GraphSize & GraphSource>;
}

interface Run {
  readonly method: string;
  readonly parts: number;
  measure(source: GraphSource): Promise<Measurement>;
}

/** Partitions each graph in each way. A run that fails, or an interruption, leaves the other rows standing. */
export async function runBenchmark(
  options: BenchmarkOptions,
  context: BenchmarkContext,
): Promise<BenchmarkResults> {
  const { files, threads, repeats, seed } = validate(optionsSchema, options);
  const scratch = await mkdtemp(join(tmpdir(), "shdqn-bench-"));
  const benchmark = new Benchmark(options, context, join(scratch, "copy.graph"));
  try {
    await benchmark.run();
  } catch (error) {
    if (!context.signal.aborted || benchmark.rows.length === 0) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  const { rows, failures } = benchmark;
  if (rows.length === 0) throw new UserError(failures[0].message);
  const machine = `${cpus()[0]?.model.trim() ?? process.arch}, Node ${process.versions.node}`;
  return { machine, threads, repeats, seed, isGenerated: files.length === 0, rows, failures };
}

class Benchmark {
  readonly rows: BenchmarkRow[] = [];
  readonly failures: BenchmarkFailure[] = [];
  private readonly metisMethods = hasGpmetis() ? (Object.keys(METIS_MODES) as MetisMethod[]) : [];

  constructor(
    private readonly options: BenchmarkOptions,
    private readonly context: BenchmarkContext,
    private readonly metisFile: string,
  ) {}

  async run(): Promise<void> {
    const subjects = this.subjects();
    const runs = this.options.parts.flatMap((parts) => this.runsFor(parts));
    for (const [subjectIndex, { name, prepare }] of subjects.entries()) {
      const prepared = await this.attempt(name, prepare);
      if (!prepared) continue;
      const { vertexCount, edgeCount, ...source } = prepared;
      for (const [runIndex, { method, parts, measure }] of runs.entries()) {
        const label = `${name}, ${method}, ${parts} parts`;
        this.context.onProgress(subjectIndex * runs.length + runIndex, subjects.length * runs.length, label);
        const measurement = await this.attempt(label, () => measure(source));
        if (measurement)
          this.rows.push({ graph: name, vertexCount, edgeCount, method, parts, ...measurement });
      }
    }
  }

  private subjects(): Subject[] {
    const { files, sizes, seed } = this.options;
    const { reading, signal } = this.context;
    if (files.length === 0) {
      const file = this.metisFile;
      return sizes.map((vertexCount) => ({
        name: `rooms-${vertexCount}`,
        prepare: async () => ({
          file,
          reading: {},
          ...(await runJob("generate", { vertexCount, seed, file }, signal)),
        }),
      }));
    }
    const metisFile = this.metisMethods.length > 0 ? this.metisFile : undefined;
    const namesDiffer = new Set(files.map((file) => basename(file))).size === files.length;
    return files.map((file) => ({
      name: namesDiffer ? basename(file) : file,
      prepare: async () => ({
        file,
        reading,
        ...(await runJob("inspect", { file, reading, metisFile }, signal)),
      }),
    }));
  }

  private runsFor(parts: number): Run[] {
    const { splits, seed, repeats, threads } = this.options;
    const { metisFile } = this;
    const { signal } = this.context;
    const shared = { parts, seed, repeats };
    const ours = splits.map(
      (split): Run => ({
        method: split,
        parts,
        measure: (source) => runJob("runSplit", { ...source, ...shared, split, threads }, signal),
      }),
    );
    const theirs = this.metisMethods.map(
      (method): Run => ({
        method,
        parts,
        measure: (source) => runJob("runMetis", { ...source, ...shared, method, metisFile }, signal),
      }),
    );
    return [...ours, ...theirs];
  }

  private async attempt<Result>(run: string, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.failures.push({ run, message: error.message });
      return undefined;
    }
  }
}
