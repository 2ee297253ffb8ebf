import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { train } from "../../dist/index.js";
import { temporaryFolder } from "./folders.js";

export async function trainInScratch(t, options) {
  return train({ out: await temporaryFolder(t), ...options });
}

/** Everything about a run that must not depend on timing: each network's weights, and the episode log. */
export async function fingerprint(folder) {
  const weights = (await readdir(join(folder, "models"))).map((name) => `models/${name}/weights.bin`);
  const read = async (file) => [file, (await readFile(join(folder, file))).toString("base64")];
  return Object.fromEntries(await Promise.all([...weights, "episodes.csv", "policy.json"].map(read)));
}
