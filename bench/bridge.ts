// Times a step through the Gymnasium bridge beside a bare pipe round trip and the environment's own step.
// usage: PYTHON=path/to/python npx tsx bench/bridge.ts [ID...]
import { readSync, writeSync } from "node:fs";
import { resolveEnvironment } from "spectral-hdqn";
import { Episodes } from "../dist/environment/episodes.js";
import { PythonProcess } from "../dist/environment/gym/python-process.js";

const ROUNDS = 21;
const STEPS = 5000;
const python = process.env.PYTHON ?? "python3";
const chosenIds = process.argv.slice(2);
const ids =
  chosenIds.length > 0
    ? chosenIds
    : ["MountainCar-v0", "CartPole-v1", "Acrobot-v1", "FrozenLake-v1", "Taxi-v3"];

const ECHO = `
import os
while byte := os.read(3, 1): os.write(4, byte)`;

/** Plays a round in Python alone for each byte that it receives. */
const PLAY = `
import gymnasium, os, sys
env = gymnasium.make(sys.argv[1], disable_env_checker=True)
actions = int(env.action_space.n)
while byte := os.read(3, 1):
    ended = True
    for step in range(${STEPS}):
        if ended: env.reset(seed=step)
        _, _, terminated, truncated, _ = env.step(step % actions)
        ended = terminated or truncated
    os.write(4, byte)`;

const byte = new Uint8Array(1);

function roundTrips(child: PythonProcess, count: number): void {
  for (let trip = 0; trip < count; trip++) {
    writeSync(child.requests, byte);
    if (readSync(child.replies, byte, 0, 1, null) === 0) throw new Error("Python ended");
  }
}

function play(episodes: Episodes): void {
  let ended = true;
  for (let step = 0; step < STEPS; step++) {
    if (ended) episodes.reset(step);
    const { terminated, truncated } = episodes.step(step % episodes.actionCount);
    ended = terminated || truncated;
  }
}

function microsecondsPerStep(round: () => void): number {
  const start = performance.now();
  round();
  return ((performance.now() - start) * 1000) / STEPS;
}

async function measure(id: string): Promise<Record<string, string | number>> {
  const episodes = new Episodes((await resolveEnvironment(`gym:${id}`, { python }))());
  const echo = new PythonProcess(python, ["-c", ECHO]);
  const player = new PythonProcess(python, ["-c", PLAY, id]);
  // The three take turns, so that a change in the machine's load meets them all.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    pipe: microsecondsPerStep(() => roundTrips(echo, STEPS)),
    own: microsecondsPerStep(() => roundTrips(player, 1)),
    bridge: microsecondsPerStep(() => play(episodes)),
  }));
  for (const child of [echo, player]) child.stop();
  episodes.environment.close?.();
  const median = (pick: (round: (typeof rounds)[0]) => number): number =>
    Number(
      rounds
        .map(pick)
        .sort((a, b) => a - b)
        [ROUNDS >> 1].toFixed(2),
    );
  return {
    id,
    "pipe (µs)": median(({ pipe }) => pipe),
    "own step (µs)": median(({ own }) => own),
    "bridge (µs)": median(({ bridge }) => bridge),
    "bridge / (pipe + own)": median(({ pipe, own, bridge }) => bridge / (pipe + own)),
    "(bridge - own) / pipe": median(({ pipe, own, bridge }) => (bridge - own) / pipe),
  };
}

const rows = [];
for (const id of ids) rows.push(await measure(id));
console.table(rows);
