import { messageOf } from "../base/errors.js";
import { jobs } from "./jobs.js";
import type { JobName, JobReply } from "./run-job.js";

// The entry point of a job's process: it takes one job, replies, and is then ended by its parent.

const controller = new AbortController();

/** Takes gpmetis along, which would otherwise outlive this process. */
function end(): void {
  controller.abort();
  process.kill(process.pid, "SIGKILL");
}

process.once("disconnect", end);
process.once("message", async ({ name, request }: { name: JobName; request: never }) => {
  const reply: JobReply = await jobs[name](request, controller.signal).then(
    (result) => ({ result }),
    (error) => ({ failure: messageOf(error) }),
  );
  process.send?.(reply);
});
