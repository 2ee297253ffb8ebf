import { resolveEnvironment } from "../../dist/environment/resolve.js";

export const TASKS = ["MountainCar-v0", "Acrobot-v1", "CartPole-v1"];

/** Gymnasium rounds its observations to 32 bits. */
export function agrees(actual, expected, tolerance = 1e-6) {
  const near = (a, b) => a === b || Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(b));
  return actual.length === expected.length && expected.every((value, i) => near(actual[i], value));
}

/** Asserts that a built-in task repeats the episodes from scripts/record-gymnasium.py. */
export async function replay(t, id, episodes) {
  const environment = (await resolveEnvironment(id))();
  for (const [number, { start, actions, rewards, observations, terminated }] of episodes.entries()) {
    environment.reset(0);
    environment.state.set(start);
    const firstDifference = actions.findIndex((action, index) => {
      const result = environment.step(action);
      const expected = observations[index + 1];
      return (
        result.reward !== rewards[index] ||
        result.terminated !== (terminated && index === actions.length - 1) ||
        (expected !== undefined && !agrees(result.observation, expected))
      );
    });
    t.is(firstDifference, -1, `episode ${number}`);
  }
}
