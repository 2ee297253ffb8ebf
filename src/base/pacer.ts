import { setImmediate as nextTurn } from "node:timers/promises";

const MILLISECONDS_PER_TURN = 50;

/** Lets a long synchronous loop give the event loop a turn, so that signals and timers get through. */
export class Pacer {
  private pauseAt = performance.now() + MILLISECONDS_PER_TURN;

  constructor(private readonly signal?: AbortSignal) {}

  due(): boolean {
    return performance.now() >= this.pauseAt || this.signal?.aborted === true;
  }

  /** Throws the signal's reason if it has been aborted. */
  async pause(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
    this.pauseAt = performance.now() + MILLISECONDS_PER_TURN;
  }
}
