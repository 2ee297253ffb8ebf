// Needs the real @tensorflow/tfjs-node, installed or on NODE_PATH. ava runs this file in a worker thread.
import { createRequire } from "node:module";
import test from "ava";
import { openBackend } from "../../dist/network/open-backend.js";
import { convolutional, largestDifference, predict, randomFloats, regress } from "../network/exercises.js";
import { temporaryFolder } from "../support/folders.js";

const backend = await openBackend("tfjs");
const native = await openBackend("native");
const tf = createRequire(import.meta.url)("@tensorflow/tfjs-node");
const spec = { inputSize: 6, outputSize: 3, hidden: [64, 64], seed: 1 };
const inputs = randomFloats(32 * 6, 5);

test("tfjs-node is used when it is installed", (t) => {
  t.deepEqual([backend.engine, tf.getBackend()], ["tfjs-node", "tensorflow"]);
});

test("it agrees with the native backend over 30 updates", (t) => {
  const networks = [backend.create(spec), native.create(spec)];
  for (const network of networks) regress(network, inputs, 30);
  t.true(largestDifference(...networks.map((network) => predict(network, inputs))) < 1e-5);
});

test("a user's model learns with a constant tensor count, and resumes bit for bit", (t) => {
  const [network, resumed] = [0, 1].map(() => backend.create({ ...spec, model: convolutional(tf) }));
  const tensors = tf.memory().numTensors;
  const losses = regress(network, inputs, 120, 0.01);
  t.true(losses.at(-1) < losses[0] / 2);
  resumed.restore(network.snapshot());
  t.deepEqual(regress(resumed, inputs, 5), regress(network, inputs, 5));
  t.is(tf.memory().numTensors, tensors);
});

test.serial("tf.loadLayersModel opens what either backend saved", async (t) => {
  const folder = await temporaryFolder(t);
  for (const saver of [backend, native]) {
    const network = saver.create(spec);
    await saver.save(network, folder);
    const model = await tf.loadLayersModel(`file://${folder}/model.json`);
    t.true(
      largestDifference(model.predict(tf.tensor(inputs, [32, 6])).dataSync(), predict(network, inputs)) <
        1e-6,
    );
  }
});
