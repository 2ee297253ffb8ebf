import { createRequire } from "node:module";
import type { Binding } from "../../binding.js";
import { messageOf, UserError } from "./errors.js";
import { packageRoot, packageVersion } from "./package.js";

let loaded: Binding | undefined;

/** The native addon, loaded on first use. */
export function addon(): Binding {
  loaded ??= load();
  return loaded;
}

function load(): Binding {
  try {
    const binding: Binding = createRequire(import.meta.url)("node-gyp-build")(packageRoot);
    // node-gyp-build takes the first file it finds, so a stale build would win.
    if (binding.version !== packageVersion) throw new Error(`it was built for version ${binding.version}`);
    return binding;
  } catch (cause) {
    const reason = messageOf(cause).split("\n")[0];
    throw new UserError(`Cannot load the native addon (${reason}). Build it with: npx shdqn build`, {
      cause,
    });
  }
}
