import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import test from "ava";
import { Random } from "../../dist/base/random.js";
import { main, resultOf, start, startCommand } from "../support/command.js";
import { temporaryFolder } from "../support/folders.js";
import { fingerprint } from "../support/runs.js";

const run = (steps, out) => [
  "train",
  "--env",
  "MountainCar-v0",
  "--steps",
  steps,
  "--eval-every",
  0,
  "--out",
  out,
];

async function waitFor(path, child) {
  while (!existsSync(path) && child.exitCode === null) await setTimeout(10);
}

test("a run killed at ten random moments ends as one that never was", async (t) => {
  const [whole, killed] = [await temporaryFolder(t), await temporaryFolder(t)];
  const steps = 250_000;
  const uninterrupted = resultOf(run(steps, whole));
  const random = new Random(0);
  for (let kills = 0; kills < 10; kills++) {
    const { child, ended } = startCommand(kills === 0 ? run(steps, killed) : ["train", "--resume", killed]);
    await waitFor(join(killed, "options.json"), child);
    await setTimeout(random.uniform(0, 3000));
    child.kill("SIGKILL");
    t.is((await ended).code, null, "the run must still be going when it is killed");
  }
  await Promise.all([resultOf(["train", "--resume", killed]), uninterrupted]);
  t.deepEqual(await fingerprint(killed), await fingerprint(whole));
});

test("a write that fails leaves the last good checkpoint usable", async (t) => {
  const [whole, cramped] = [await temporaryFolder(t), await temporaryFolder(t)];
  const steps = 80_000;
  const { child, ended } = startCommand(run(steps, cramped));
  await waitFor(join(cramped, "episodes.csv"), child);
  await setTimeout(300);
  child.kill("SIGTERM");
  t.is((await ended).code, 143);

  // A limit on file size cuts a write short as a full disk does.
  const limited = 'trap "" XFSZ; ulimit -f 1000; exec "$@"';
  const { code, stderr } = await start("bash", [
    "-c",
    limited,
    "-",
    process.execPath,
    main,
    "train",
    "--resume",
    cramped,
  ]).ended;
  t.is(code, 1);
  t.regex(stderr, /^error: Cannot write .*checkpoint\.bin/m);
  await Promise.all([resultOf(["train", "--resume", cramped]), resultOf(run(steps, whole))]);
  t.deepEqual(await fingerprint(cramped), await fingerprint(whole));
});
