const beta1 = 0.9;
const beta2 = 0.999;
const epsilon = 1e-8;

/**
 * Writes the coefficients of Adam's update number `update` (from 1) to `step`: 1 - beta1, 1 - beta2, the step
 * size and epsilon. The last two carry the bias correction (Kingma and Ba, 2015, section 2).
 */
export function prepareAdamStep(step: Float32Array, update: number, learningRate: number): void {
  if (!Number.isFinite(learningRate)) throw new TypeError("learningRate must be a finite number");
  const squareCorrection = Math.sqrt(1 - beta2 ** update);
  step[0] = 1 - beta1;
  step[1] = 1 - beta2;
  step[2] = (learningRate * squareCorrection) / (1 - beta1 ** update);
  step[3] = epsilon * squareCorrection;
}

export interface AdamMoments {
  readonly means: Float32Array;
  readonly squares: Float32Array;
}

/** The two halves of a `NetworkState`'s optimizer. */
export function momentsOf(optimizer: Float32Array): AdamMoments {
  const half = optimizer.length / 2;
  return { means: optimizer.subarray(0, half), squares: optimizer.subarray(half) };
}

/** Moves `weights`, whose moments start at `offset`, one step against `gradient`. */
export function applyAdamStep(
  step: Float32Array,
  gradient: Float32Array,
  weights: Float32Array,
  { means, squares }: AdamMoments,
  offset: number,
): void {
  const [meanRate, squareRate, stepSize, floor] = step;
  for (let i = 0, at = offset; i < weights.length; i++, at++) {
    means[at] += meanRate * (gradient[i] - means[at]);
    squares[at] += squareRate * (gradient[i] * gradient[i] - squares[at]);
    weights[i] -= (stepSize * means[at]) / (Math.sqrt(squares[at]) + floor);
  }
}
