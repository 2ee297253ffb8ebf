// An environment module: its default export makes a new environment on each call.
//   shdqn train --env examples/own-environment.mjs --steps 10000

const LENGTH = 30;

/** A corridor with a key at its left end and a door at its right. Only opening the door earns anything. */
export default function keyAndDoor() {
  let position = 0;
  let hasKey = false;
  const observe = () => [position, hasKey ? 1 : 0];

  return {
    actionCount: 2,
    maxEpisodeSteps: 200,
    observationNames: ["position", "has key"],

    // All randomness comes from the seed, so that a run can be repeated and resumed.
    reset(seed = 0) {
      position = 10 + (seed % 10);
      hasKey = false;
      return observe();
    },

    step(action) {
      position = Math.min(Math.max(position + (action === 0 ? -1 : 1), 0), LENGTH);
      if (position === 0) hasKey = true;
      const opened = hasKey && position === LENGTH;
      return { observation: observe(), reward: opened ? 1 : 0, terminated: opened };
    },
  };
}
