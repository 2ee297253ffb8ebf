import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts a program. `ended` gives its exit code and all that it printed. */
export function start(program, args, options) {
  const child = spawn(program, args.map(String), options);
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => ({ code, stdout, stderr }),
  );
  return { child, ended };
}

export function startCommand(args, options) {
  return start(process.execPath, [main, ...args], options);
}

/** The JSON result of a command that must succeed. */
export async function resultOf(args, options) {
  const { code, stdout, stderr } = await startCommand([...args, "--json"], options).ended;
  if (code !== 0) throw new Error(`shdqn ${args.join(" ")} ended with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
