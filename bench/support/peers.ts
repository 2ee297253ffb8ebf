import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Clock } from "./timing.js";

/** Runs a script of bench/peers on one thread, with the Python that env PYTHON names, and returns its output. */
export function runPython(script: string, ...parameters: (string | number)[]): string {
  // These two would keep OpenBLAS from choosing its best kernels.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const env = { ...inherited, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const path = fileURLToPath(new URL(`../peers/${script}`, import.meta.url));
  return execFileSync(process.env.PYTHON ?? "python3", [path, ...parameters.map(String)], {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

export interface PeerRequest {
  readonly peers: readonly string[];
  readonly file: string;
  /** The number of pairs or of parts. */
  readonly k: number;
  readonly clock: Clock;
  /** Seconds after which a peer is stopped. */
  readonly limit: number;
  /** Also stop a peer as soon as it is clearly slower than an earlier one. */
  readonly race?: boolean;
}

export type PeerResult<Quality> = Quality & { readonly peer: string; readonly seconds: number };

/** The results of the peers of bench/peers/spectral.py that finish in time. */
export function runPeers<Quality>({
  peers,
  file,
  k,
  clock,
  limit,
  race,
}: PeerRequest): PeerResult<Quality>[] {
  const flags = [`--clock=${clock}`, `--limit=${limit}`, ...(race ? ["--race"] : [])];
  const lines = runPython("spectral.py", file, k, ...peers, ...flags).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
