import { execFileSync } from "node:child_process";
import { readFile, truncate } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import tf from "@tensorflow/tfjs-core";
import tfl from "@tensorflow/tfjs-layers";
import test from "ava";
import { addon } from "../../dist/base/addon.js";
import { loadPredictor } from "../../dist/network/load-predictor.js";
import { loadPredictorFromUrl } from "../../dist/network/load-predictor-from-url.js";
import { NativeNetwork } from "../../dist/network/native-network.js";
import { openBackend } from "../../dist/network/open-backend.js";
import { temporaryFolder } from "../support/folders.js";
import { convolutional, largestDifference, predict, randomFloats, regress } from "./exercises.js";

const native = await openBackend("native");
const tfjs = await openBackend("tfjs");
const spec = { inputSize: 6, outputSize: 3, hidden: [20, 12], seed: 1 };
const inputs = randomFloats(16 * 6, 5);
const cases = [
  ["native", native, spec],
  ["tfjs", tfjs, spec],
  ["a user's model", tfjs, { ...spec, model: convolutional(tfl) }],
];

const agreements = {
  "a small Q-network": [[2, 64, 64, 3], randomFloats(64 * 2, 1)],
  "odd widths": [[67, 50, 33, 130], randomFloats(37 * 67, 2)],
  "no hidden layer": [[5, 4], randomFloats(5, 3)],
  "one-hot inputs": [
    [500, 24, 6],
    Float32Array.from({ length: 32 * 500 }, (_, i) => i % 500 === (Math.floor(i / 500) % 20) * 26),
  ],
};
for (const [name, [sizes, batch]] of Object.entries(agreements)) {
  test(`every instruction set agrees with tfjs over 30 updates: ${name}`, (t) => {
    const expected = tfjs.create({
      inputSize: sizes[0],
      hidden: sizes.slice(1, -1),
      outputSize: sizes.at(-1),
      seed: 3,
    });
    const { weights } = expected.snapshot();
    regress(expected, batch, 30);
    t.true(largestDifference(weights, expected.snapshot().weights) > 0.01);
    for (const instructionSet of addon().instructionSets()) {
      const network = new NativeNetwork(sizes, weights, instructionSet);
      regress(network, batch, 30);
      t.true(largestDifference(predict(network, batch), predict(expected, batch)) < 1e-5, instructionSet);
      t.true(
        largestDifference(network.snapshot().weights, expected.snapshot().weights) < 1e-4,
        instructionSet,
      );
    }
  });
}

test("both backends start from the same weights", (t) => {
  t.deepEqual(native.create(spec).snapshot(), tfjs.create(spec).snapshot());
});

test("the update is that of tfjs's own Adam", (t) => {
  const network = native.create({ ...spec, hidden: [] });
  const { weights } = network.snapshot();
  const [kernel, bias] = [
    tf.variable(tf.tensor(weights.slice(0, 18), [6, 3])),
    tf.variable(tf.tensor(weights.slice(18))),
  ];
  const errors = () =>
    tf.sub(
      tf.add(tf.matMul(tf.tensor(inputs, [16, 6]), kernel), bias),
      tf.tensor(randomFloats(48, 99), [16, 3]),
    );
  const adam = tf.train.adam(0.01, 0.9, 0.999, 1e-8);
  for (let update = 0; update < 20; update++)
    adam.minimize(() => tf.div(tf.sum(tf.square(errors())), 32), false, [kernel, bias]);
  regress(network, inputs, 20, 0.01);
  t.true(largestDifference(network.snapshot().weights, [...kernel.dataSync(), ...bias.dataSync()]) < 1e-5);
});

for (const [name, backend, spec] of cases) {
  test(`${name}: learns, and leaves no tensor behind`, (t) => {
    const before = tf.memory().numTensors;
    const network = backend.create(spec);
    const held = [tf.memory().numTensors, tf.backend().numDataIds()];
    const losses = regress(network, inputs, 120, 0.01);
    network.restore(network.snapshot());
    predict(network, inputs);
    t.true(losses.at(-1) < losses[0] / 4);
    t.deepEqual([tf.memory().numTensors, tf.backend().numDataIds()], held);
    network.dispose();
    t.is(tf.memory().numTensors, before);
  });

  test(`${name}: the seed fixes the weights, and a restored network continues bit for bit`, (t) => {
    const [first, second] = [backend.create(spec), backend.create(spec)];
    t.deepEqual(first.snapshot(), second.snapshot());
    t.notDeepEqual(first.snapshot().weights, backend.create({ ...spec, seed: 2 }).snapshot().weights);
    regress(first, inputs, 5);
    second.restore(first.snapshot());
    t.deepEqual(regress(second, inputs, 5), regress(first, inputs, 5));
    t.deepEqual(second.snapshot(), first.snapshot());
  });

  test(`${name}: forward keeps its batch through a prediction and a reused array`, (t) => {
    const [plain, disturbed] = [backend.create(spec), backend.create(spec)];
    const [reused, outputs, gradient] = [inputs.slice(), new Float32Array(48), randomFloats(48, 6)];
    plain.forward(inputs, 16, outputs);
    disturbed.forward(reused, 16, outputs);
    disturbed.predict(reused.fill(3), 9, outputs);
    for (const network of [plain, disturbed]) network.applyGradient(gradient, 0.01);
    t.deepEqual(disturbed.snapshot(), plain.snapshot());
  });

  test(`${name}: a copy takes the weights, and then stands alone`, (t) => {
    const [online, target] = [backend.create(spec), backend.create({ ...spec, seed: 2 })];
    const expected = predict(online, inputs);
    target.copyWeightsFrom(online);
    regress(online, inputs, 3);
    t.deepEqual(predict(target, inputs), expected);
  });

  test(`${name}: mistakes get clear errors`, (t) => {
    const network = backend.create(spec);
    const outputs = new Float32Array(48);
    const other = backend.create({ ...spec, outputSize: 4 });
    const mistakes = [
      [() => network.predict(new Float64Array(6), 1, outputs), /inputs must be of type Float32Array/],
      [() => network.predict(inputs, 17, outputs), /inputs must hold 102 numbers, but holds 96/],
      [() => network.predict(inputs, 1, [0, 0, 0]), /outputs must be of type Float32Array/],
      [() => network.predict(inputs, -1, outputs), /rows must be/],
      [() => network.forward(inputs, 0, outputs), /rows must be/],
      [() => network.applyGradient(outputs, 0.1), /needs a forward pass/],
      [
        () => network.forward(inputs, 16, outputs) ?? network.applyGradient(outputs.subarray(1), 0.1),
        /must hold 48/,
      ],
      [() => network.applyGradient(outputs, Number.NaN), /learningRate/],
      [() => network.copyWeightsFrom(other), /same shape/],
      [() => network.restore(other.snapshot()), /saved state has/],
      [() => backend.create({ inputSize: 2, outputSize: 2, hidden: [1e6, 1e6], seed: 0 }), /narrower layers/],
      [() => network.dispose() ?? network.predict(inputs, 1, outputs), /disposed/],
    ];
    for (const [mistake, message] of mistakes) t.throws(mistake, { message });
  });

  test.serial(
    `${name}: a saved model gives the same outputs in plain tfjs and in both loaders`,
    async (t) => {
      const folder = await temporaryFolder(t);
      const server = createServer(async ({ url }, response) =>
        response.end(await readFile(join(folder, url))),
      );
      await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
      t.teardown(() => server.close());
      const url = `http://127.0.0.1:${server.address().port}/model.json`;
      const network = backend.create(spec);
      regress(network, inputs, 5);
      await backend.save(network, folder);

      const plain = await tfl.loadLayersModel(url);
      const outputs = [
        plain.predict(tf.tensor(inputs, [16, 6])).dataSync(),
        predict(await loadPredictor(folder), inputs),
        predict(await loadPredictorFromUrl(url), inputs),
      ];
      for (const output of outputs) t.true(largestDifference(output, predict(network, inputs)) < 1e-6);
      await truncate(join(folder, "weights.bin"), 40);
      await t.throwsAsync(loadPredictor(folder), { name: "UserError", message: /weights\.bin has 40 bytes/ });
    },
  );
}

function runScript(body) {
  const script = `import { openBackend } from "${new URL("../../dist/network/open-backend.js", import.meta.url)}"; ${body}`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
}

test("the native backend loads no tfjs, and tfjs prints nothing and leaves no crash handler", (t) => {
  const output = runScript(`
    (await openBackend("auto")).create(${JSON.stringify(spec)});
    console.log("_tfengine" in globalThis);
    (await openBackend("tfjs")).create(${JSON.stringify(spec)});
    console.log("_tfengine" in globalThis, process.listenerCount("uncaughtException"));`);
  t.is(output, "false\ntrue 0\n");
});
