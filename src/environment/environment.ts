export interface StepResult {
  readonly observation: ArrayLike<number>;
  readonly reward: number;
  /** The task itself ended, in success or failure. */
  readonly terminated: boolean;
  /** The episode was cut short, so later rewards still count in its value. */
  readonly truncated?: boolean;
}

export interface Bounds {
  readonly low: ArrayLike<number>;
  readonly high: ArrayLike<number>;
}

export interface Environment {
  readonly actionCount: number;
  /** The runner enforces this limit. */
  readonly maxEpisodeSteps?: number;
  readonly bounds?: Bounds;
  /** Set when the observation is one id below this number. */
  readonly observationCategories?: number;
  /** Labels for the axes of the report. */
  readonly observationNames?: readonly string[];
  reset(seed?: number): ArrayLike<number>;
  step(action: number): StepResult;
  /** Releases whatever the environment holds, such as a child process. */
  close?(): void;
}

export type EnvironmentFactory = () => Environment;
