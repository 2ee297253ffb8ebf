/** Logged experience, as runs of consecutive states. */
export interface Transitions {
  readonly observationSize: number;
  readonly observationNames?: readonly string[];
  /** Row-major states. */
  readonly states: Float32Array | Float64Array;
  /** For each state, 1 when the next state in `states` followed it by one step, 0 at a break such as an episode's end. */
  readonly continues: Uint8Array;
  /** For each row of the file, the index of its observation in `states`; absent when rows and states coincide. */
  readonly rowStates?: Int32Array;
}
