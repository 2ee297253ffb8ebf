import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder that lasts until the test ends. */
export async function temporaryFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "shdqn-"));
  t.teardown(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
