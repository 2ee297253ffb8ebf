import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";

const QUIET_MS_BEFORE_BAR = 300;
const MS_BETWEEN_LINES = 5000;

/** Progress on stderr: a bar on a terminal, and otherwise a plain line now and then. Quick work shows neither. */
export class Progress {
  private bar?: SingleBar;
  private quietSince = Date.now();

  /** Cheap enough to call often. `status` is free text, such as "return -120". */
  update(done: number, total: number, status = ""): void {
    const quietFor = Date.now() - this.quietSince;
    if (process.stderr.isTTY) {
      if (quietFor < QUIET_MS_BEFORE_BAR) return;
      this.bar ??= startBar(done, total, status);
      this.bar.setTotal(total);
      this.bar.update(done, { status });
    } else if (quietFor >= MS_BETWEEN_LINES) {
      this.note(`${done}/${total} ${status}`.trimEnd());
      this.quietSince = Date.now();
    }
  }

  /** Writes a line that stays, above the bar. */
  note(line: string): void {
    this.stop();
    process.stderr.write(`${line}\n`);
  }

  /** Erases the bar until the next update. */
  stop(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}

function startBar(done: number, total: number, status: string): SingleBar {
  const library: typeof import("cli-progress") = createRequire(import.meta.url)("cli-progress");
  const bar = new library.SingleBar(
    { format: "{bar} {value}/{total} {status}", barsize: 24, clearOnComplete: true, linewrap: true },
    library.Presets.shades_classic,
  );
  bar.start(total, done, { status });
  return bar;
}
