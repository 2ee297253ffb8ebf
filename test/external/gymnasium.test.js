import { execFileSync } from "node:child_process";
import test from "ava";
import { replay, TASKS } from "../environment/recordings.js";

const output = execFileSync(process.env.PYTHON, ["scripts/record-gymnasium.py", "100", "30", "1"], {
  maxBuffer: 1e8,
});
const recordings = JSON.parse(output);

for (const id of TASKS) {
  test(`${id} follows the installed Gymnasium at every step`, (t) => replay(t, id, recordings[id].episodes));
}
