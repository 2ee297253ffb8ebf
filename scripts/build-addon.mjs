import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { vendorEigen } from "./vendor-eigen.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const cmakeJs = createRequire(import.meta.url).resolve("cmake-js/bin/cmake-js");

await vendorEigen(root);
execFileSync(
  process.execPath,
  [cmakeJs, "build", "--log-level=warn", `--parallel=${availableParallelism()}`, ...process.argv.slice(2)],
  { cwd: root, stdio: "inherit" },
);
