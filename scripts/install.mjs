// npm's install script: builds the addon unless a prebuild loads. It runs before dist/ exists.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);

function addonLoads() {
  try {
    const addon = require("node-gyp-build")(fileURLToPath(new URL("..", import.meta.url)));
    return addon.version === require("../package.json").version;
  } catch {
    return false;
  }
}

if (!addonLoads()) await import("./build-addon.mjs");
