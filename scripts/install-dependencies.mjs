// Lets `npm test` and `npm start` work on a fresh clone, and costs nothing afterwards.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const names = Object.keys({ ...dependencies, ...devDependencies });

if (!names.every((name) => existsSync(`node_modules/${name}/package.json`))) {
  execSync("npm ci --include=dev --ignore-scripts --loglevel=warn", { stdio: ["ignore", 2, 2] });
}
