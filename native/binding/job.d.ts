/** Work that runs off the JavaScript thread. */
export interface NativeJob<Result> {
  readonly result: Promise<Result>;
  /** Makes `result` reject soon, unless the work has ended. */
  stop(): void;
}
