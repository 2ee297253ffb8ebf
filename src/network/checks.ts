import { UserError } from "../base/errors.js";
import type { NetworkState } from "./network.js";

/** Words its errors as the addon does. */
export function checkFloats(values: unknown, name: string, minimumLength: number): void {
  if (!(values instanceof Float32Array)) throw new TypeError(`${name} must be of type Float32Array`);
  if (values.length < minimumLength) {
    throw new RangeError(`${name} must hold ${minimumLength} numbers, but holds ${values.length}`);
  }
}

export function checkState({ weights, optimizer }: NetworkState, weightCount: number): void {
  checkFloats(weights, "weights", 0);
  checkFloats(optimizer, "optimizer", 0);
  if (weights.length !== weightCount || optimizer.length !== 2 * weightCount) {
    throw new UserError(
      `The saved state has ${weights.length} weights and ${optimizer.length} moments, but the network has ` +
        `${weightCount} and ${2 * weightCount}. Use the model that it was saved with`,
    );
  }
}
