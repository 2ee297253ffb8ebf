// Times whole `shdqn train` processes on Mountain Car beside Stable-Baselines3's tuned DQN, each on one thread.
// usage: PYTHON=path/to/python npx tsx bench/train-speed.ts
import { join } from "node:path";
import { evaluate, type TrainResult, train } from "spectral-hdqn";
import { median, printTable, scratchFolder, timeCommand } from "./support/figures.js";
import { runPython } from "./support/peers.js";

interface PeerPoint {
  steps: number;
  seconds: number;
  meanReturn: number;
}

const SEEDS = [0, 1, 2, 3, 4];
const STEPS = 30_000;
const SOLVED = -110;
const environment = "MountainCar-v0";
const scratch = scratchFolder();

const peer: { final: PeerPoint; solved: PeerPoint | null } = JSON.parse(
  runPython("sb3_dqn.py", environment, SEEDS[0]),
);
const ours = [];
for (const seed of SEEDS) {
  const out = join(scratch, `timed-${seed}`);
  const { seconds } = timeCommand<TrainResult>([
    "train",
    "--env",
    environment,
    "--steps",
    STEPS,
    "--eval-every",
    0,
    "--seed",
    seed,
    "--out",
    out,
  ]);
  // Evaluation has no part in training, so a second run shows when the first had solved the task.
  const { evaluations } = await train({
    environment,
    steps: STEPS,
    seed,
    evalEpisodes: 100,
    out: join(scratch, `watched-${seed}`),
  });
  const toSolve = evaluations.find(({ meanReturn }) => meanReturn >= SOLVED)?.seconds ?? Infinity;
  ours.push({ seconds, toSolve, meanReturn: (await evaluate(out)).meanReturn });
}
const seconds = median(ours.map((run) => run.seconds));
const row = (name: string, { steps, seconds, meanReturn }: PeerPoint, toSolve = Infinity): string[] => [
  name,
  steps.toLocaleString("en"),
  seconds.toFixed(2),
  ((1e6 * seconds) / steps).toFixed(0),
  Number.isFinite(toSolve) ? toSolve.toFixed(2) : "not solved",
  meanReturn.toFixed(1),
];
printTable(
  ["Agent", "Steps", "Seconds", "µs a step", "Seconds to solve", "Final return"],
  [
    row("Stable-Baselines3 DQN", peer.final, peer.solved?.seconds),
    row(
      "shdqn train",
      { steps: STEPS, seconds, meanReturn: median(ours.map((run) => run.meanReturn)) },
      median(ours.map((run) => run.toSolve)),
    ),
  ],
);
console.log(`The peer takes ${(peer.final.seconds / seconds).toFixed(1)} times as long.`);
