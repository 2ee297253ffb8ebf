import type { PartitionMeasures } from "../partition/measures.js";
import type { PartitionPhase } from "../partition/options.js";

export interface Measurement extends PartitionMeasures {
  /** "partition" is the whole of the work after reading, and the phases are its main pieces. */
  readonly seconds: Readonly<Record<"read" | PartitionPhase | "partition", number>>;
  /** For our splits, the whole process, Node included. For METIS, the heap that it reports. */
  readonly peakMemoryBytes: number;
}

export interface GraphSize {
  readonly vertexCount: number;
  readonly edgeCount: number;
}

export interface BenchmarkRow extends GraphSize, Measurement {
  readonly graph: string;
  /** A split, "metis" or "metis-rb". */
  readonly method: string;
  readonly parts: number;
}

export interface BenchmarkFailure {
  /** The graph, and the method and parts if the graph itself was sound. */
  readonly run: string;
  readonly message: string;
}

export interface BenchmarkResults {
  readonly machine: string;
  readonly threads: number;
  readonly repeats: number;
  readonly seed: number;
  /** Whether the graphs are of one kind, so that a line through their sizes means something. */
  readonly isGenerated: boolean;
  readonly rows: readonly BenchmarkRow[];
  readonly failures: readonly BenchmarkFailure[];
}
