import { fork } from "node:child_process";
import { once } from "node:events";
import { UserError } from "../base/errors.js";
import type { jobs } from "./jobs.js";

type Jobs = typeof jobs;

export type JobName = keyof Jobs;
export type JobReply = { readonly result: unknown } | { readonly failure: string };

/**
 * Runs a job in a new process, so that its peak memory is its own. On Linux a child starts from its parent's
 * peak, which is why the parent never holds a graph.
 */
export async function runJob<Name extends JobName>(
  name: Name,
  request: Parameters<Jobs[Name]>[0],
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  signal.throwIfAborted();
  const child = fork(new URL("job-process.js", import.meta.url), {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const end = (): void => {
    if (child.connected) child.disconnect();
  };
  let reply: JobReply | undefined;
  child.once("message", (message: JobReply) => {
    reply = message;
    end();
  });
  signal.addEventListener("abort", end);
  child.send({ name, request });
  const [code, killedBy] = await once(child, "exit").finally(() => signal.removeEventListener("abort", end));
  signal.throwIfAborted();
  if (!reply)
    throw new UserError(`The run died (${killedBy ?? `exit code ${code}`}), perhaps for lack of memory`);
  if ("failure" in reply) throw new UserError(reply.failure);
  return reply.result as Awaited<ReturnType<Jobs[Name]>>;
}
