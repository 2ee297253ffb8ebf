/** Reward 1 at the far end. Steps are counted in `tally`, if one is given. */
export function corridor({ length = 12, scale = 1, shift = 0, tally = { steps: 0 } } = {}) {
  return () => {
    let position = 0;
    const observe = () => [shift + scale * position];
    return {
      actionCount: 2,
      maxEpisodeSteps: 60,
      reset() {
        position = 0;
        return observe();
      },
      step(action) {
        tally.steps++;
        position = Math.max(0, position + 2 * action - 1);
        return {
          observation: observe(),
          reward: position === length ? 1 : 0,
          terminated: position === length,
        };
      },
    };
  };
}

/** Two rooms of 5 by 5 squares, joined by the door at row 3, column 6. */
export const twoRooms = [
  "#############",
  "#S....#.....#",
  "#.....#.....#",
  "#...........#",
  "#.....#.....#",
  "#.....#....G#",
  "#############",
].join("\n");

/** Options that make a run take a fraction of a second. */
export const quick = { steps: 1500, evalEvery: 0 };
