// Builds the addon into build/Release. Arguments go to cmake-js.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vendorEigen } from "./vendor-eigen.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

try {
  await vendorEigen(root);
  forgetFailedConfiguration();
  runCmakeJs(process.argv.slice(2));
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}

/** cmake-js configures only when there is no cache, and a failed attempt leaves one. */
function forgetFailedConfiguration() {
  if (existsSync(join(root, "build/cmake_install.cmake"))) return;
  rmSync(join(root, "build/CMakeCache.txt"), { force: true });
}

function runCmakeJs(extraArguments) {
  const cmakeJs = createRequire(import.meta.url).resolve("cmake-js/bin/cmake-js");
  const command = [cmakeJs, "build", "--log-level=warn", `--parallel=${availableParallelism()}`];
  // The log goes to stderr, since stdout belongs to callers such as `npm pack` and `shdqn build --json`.
  const options = { cwd: root, stdio: ["ignore", 2, 2] };
  if (spawnSync(process.execPath, [...command, ...extraArguments], options).status === 0) return;
  throw new Error("The addon did not build: it needs CMake 3.18 or later and a C++17 compiler on the PATH");
}
