import tfl from "@tensorflow/tfjs-layers";
import test from "ava";
import { openBackend } from "../../dist/network/open-backend.js";
import { convolutional, largestDifference, randomFloats, regress } from "./exercises.js";

const { layers, sequential } = tfl;
const spec = { inputSize: 6, outputSize: 3, hidden: [], seed: 1 };
const inputs = randomFloats(16 * 6, 5);

const stack =
  (hidden = {}, last = {}) =>
  ({ inputSize, outputSize }) =>
    sequential({
      layers: [
        layers.dense({ inputShape: [inputSize], units: 10, activation: "relu", ...hidden }),
        layers.dense({ units: outputSize, ...last }),
      ],
    });

function functional({ inputSize, outputSize }) {
  const input = tfl.input({ shape: [inputSize] });
  const hidden = layers.dense({ units: 10, activation: "relu" }).apply(input);
  return tfl.model({ inputs: input, outputs: layers.dense({ units: outputSize }).apply(hidden) });
}

async function trained(backendName, model, updates = 20, batch = inputs) {
  const network = (await openBackend(backendName, model)).create({ ...spec, model });
  const losses = regress(network, batch, updates, 0.01);
  return { losses, weights: network.snapshot().weights };
}

test("a user's plain dense stack trains natively, as it would on tfjs", async (t) => {
  for (const model of [stack(), functional]) {
    t.is((await openBackend("auto", model)).name, "native");
    t.true(
      largestDifference((await trained("auto", model)).weights, (await trained("tfjs", model)).weights) <
        1e-5,
    );
  }
});

test("any other model goes to tfjs, and the native backend refuses it", async (t) => {
  const models = [
    stack({ activation: "tanh" }),
    stack({}, { activation: "softmax" }),
    stack({ useBias: false }),
    stack({ trainable: false }),
    stack({ kernelRegularizer: "l1l2" }),
    stack({ kernelConstraint: "nonNeg" }),
    convolutional(tfl),
  ];
  for (const model of models) {
    t.is((await openBackend("auto", model)).name, "tfjs");
    await t.throwsAsync(openBackend("native", model), {
      name: "UserError",
      message: /Use the "tfjs" backend/,
    });
  }
});

test("frozen layers, constraints and regularisers take effect", async (t) => {
  const firstKernel = async (options, updates) =>
    (await trained("tfjs", stack(options), updates)).weights.subarray(0, 60);
  const frozen = async (updates) =>
    (await trained("tfjs", stack({ trainable: false }), updates)).weights.slice(-70);
  t.deepEqual(await frozen(5), await frozen(0));
  t.true((await firstKernel({ kernelConstraint: "nonNeg" }, 5)).every((weight) => weight >= 0));
  const shrunk = await firstKernel({ kernelRegularizer: tfl.regularizers.l2({ l2: 100 }) }, 150);
  t.true(shrunk.every((weight) => Math.abs(weight) < 0.02));
});

test("an embedding and a recurrent layer train", async (t) => {
  const model = ({ inputSize, outputSize }) =>
    sequential({
      layers: [
        layers.embedding({ inputDim: 5, outputDim: 4, inputLength: inputSize }),
        layers.simpleRNN({ units: 12 }),
        layers.dense({ units: outputSize }),
      ],
    });
  const { losses } = await trained(
    "auto",
    model,
    40,
    inputs.map((x) => Math.floor(2.5 * (x + 1))),
  );
  t.true(losses.at(-1) < losses[0] / 2);
});

test("a faulty factory is named", async (t) => {
  const backend = await openBackend("tfjs");
  const shared = stack()(spec);
  backend.create({ ...spec, model: () => shared });
  const faults = [
    [() => undefined, /must return a tfjs layers model/],
    [() => sequential(), /must return a tfjs layers model|must map/],
    [stack({}, { units: 7 }), /maps \[6\] to \[7\], but must map \[6\] to \[3\]/],
    [stack({ units: -1 }), /factory failed/],
    [() => shared, /new model on every call/],
  ];
  for (const [model, message] of faults)
    t.throws(() => backend.create({ ...spec, model }), { name: "UserError", message });
});
