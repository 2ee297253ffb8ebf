import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "ava";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { loadAgent, resolveEnvironment } from "../../dist/index.js";
import { trainInScratch } from "../support/runs.js";

function playInNode(agent, environment, seed) {
  const moves = [];
  let step = { observation: environment.reset(seed) };
  agent.reset();
  while (!step.terminated && moves.length < environment.maxEpisodeSteps) {
    const observation = Array.from(step.observation);
    moves.push({ observation, action: agent.act(observation) });
    step = environment.step(moves.at(-1).action);
  }
  return moves;
}

const runs = {
  default: { steps: 15_000 },
  // Its meta-controller picks regions often, which brings the classifier and every head into play.
  paper: { preset: "paper", backend: "native", steps: 15_000 },
};
for (const [name, options] of Object.entries(runs)) {
  test.serial(`Chromium chooses the same actions as Node: ${name} preset`, async (t) => {
    const { folder } = await trainInScratch(t, { environment: "MountainCar-v0", evalEvery: 0, ...options });
    const [agent, environment] = [await loadAgent(folder), (await resolveEnvironment("MountainCar-v0"))()];
    const episodes = [0, 1, 2].map((seed) => playInNode(agent, environment, seed));
    const stdin = { contents: 'export * from "spectral-hdqn/browser"', resolveDir: process.cwd() };
    await build({
      stdin,
      bundle: true,
      format: "esm",
      outfile: join(folder, "bundle.js"),
      logLevel: "error",
    });

    const browser = await chromium.launch({
      executablePath: execFileSync("which", ["chromium"]).toString().trim(),
    });
    t.teardown(() => browser.close());
    const page = await browser.newPage();
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill(
        pathname === "/" ? { contentType: "text/html", body: "" } : { path: join(folder, pathname) },
      );
    });
    await page.goto("http://localhost/");
    const actions = await page.evaluate(async (recorded) => {
      const policy = await (await import("/bundle.js")).loadAgent(".");
      return recorded.map((moves) => {
        policy.reset();
        return moves.map(({ observation }) => policy.act(observation));
      });
    }, episodes);
    t.true(new Set(actions.flat()).size > 1);
    t.deepEqual(
      actions,
      episodes.map((moves) => moves.map(({ action }) => action)),
    );
  });
}
