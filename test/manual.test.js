import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import test from "ava";
import { resultOf, start } from "./support/command.js";
import { temporaryFolder } from "./support/folders.js";

const pages = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name))]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

async function outputOf(t, args, options) {
  const { code, stdout, stderr } = await start(process.execPath, args, options).ended;
  t.is(code, 0, stderr);
  return stdout;
}

for (const { path, text } of pages) {
  for (const [index, [, code]] of [...text.matchAll(/^```js\n(.*?)^```/gms)].entries()) {
    test.serial(`sample ${index + 1} of ${path} runs in an empty project`, async (t) => {
      const cwd = await temporaryFolder(t);
      await mkdir(join(cwd, "node_modules"));
      await symlink(resolve("."), join(cwd, "node_modules/spectral-hdqn"), "junction");
      await symlink(resolve("node_modules/@tensorflow"), join(cwd, "node_modules/@tensorflow"), "junction");
      await writeFile(join(cwd, "sample.mjs"), code);
      await outputOf(t, ["sample.mjs"], { cwd });
    });
  }
}

test("every link in the manual leads to a file", (t) => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .map(([, link]) => join(dirname(path), link))
      .filter((file) => !existsSync(file)),
  );
  t.deepEqual(broken, []);
});

test("example: partition a graph", async (t) => {
  t.regex(await outputOf(t, ["examples/partition-graph.mjs"]), /Labels ((\d)\2{5}){4} cut 4 edges/);
});

test("example: add an environment", async (t) => {
  const args = [
    "train",
    "--env",
    "examples/own-environment.mjs",
    "--steps",
    10_000,
    "--out",
    await temporaryFolder(t),
  ];
  t.is((await resultOf(args)).evaluation.meanReturn, 1);
});

test("example: use a saved agent", async (t) => {
  const out = await temporaryFolder(t);
  await resultOf(["train", "--env", "MountainCar-v0", "--steps", 30_000, "--eval-every", 0, "--out", out]);
  t.regex(await outputOf(t, ["examples/saved-agent.mjs", out]), /Reached the flag/);
});
