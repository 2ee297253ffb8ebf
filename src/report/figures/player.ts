import { element } from "../kit/elements.js";

const FRAMES_PER_SECOND = 30;
const FRAMES_OF_REST = 30;

/** Play, pause and a slider for an animation that loops. Pictures follow it through `watch`. */
export class Player {
  readonly controls: HTMLElement;
  private readonly button = element("button", "");
  private readonly slider = element("input", "");
  private readonly counter = element("output", "");
  private readonly watchers = new Map<string, (frame: number) => void>();
  private playing = false;
  private frame = 0;

  /** `steps` holds each frame's step in the episode. */
  constructor(private readonly steps: readonly number[]) {
    Object.assign(this.slider, { type: "range", max: steps.length - 1, ariaLabel: "Step" });
    this.slider.addEventListener("input", () => {
      this.setPlaying(false);
      this.show(this.slider.valueAsNumber);
    });
    this.button.addEventListener("click", () => this.setPlaying(!this.playing));
    this.controls = element("div", "controls", this.button, this.slider, this.counter);
    this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.show(0);
    const timer = setInterval(() => {
      if (!this.controls.isConnected) clearInterval(timer);
      else if (this.playing) this.show((this.frame + 1) % (steps.length + FRAMES_OF_REST));
    }, 1000 / FRAMES_PER_SECOND);
  }

  /** Replaces the watcher of the same `picture`, which has been redrawn. */
  watch(picture: string, watcher: (frame: number) => void): void {
    this.watchers.set(picture, watcher);
    this.show(this.frame);
  }

  private setPlaying(playing: boolean): void {
    this.playing = playing;
    this.button.textContent = playing ? "Pause" : "Play";
  }

  private show(frame: number): void {
    this.frame = frame;
    const shown = Math.min(frame, this.steps.length - 1);
    this.slider.valueAsNumber = shown;
    this.counter.value = `step ${this.steps[shown]} of ${this.steps.at(-1)}`;
    for (const watcher of this.watchers.values()) watcher(shown);
  }
}
