import { UserError } from "../base/errors.js";
import type { Backend, BackendName, ModelFactory, NetworkSpec } from "./backend.js";
import { defaultSizes, denseLayers, denseSizesOf, initialWeights, type LayerSizes } from "./dense-stack.js";
import { writeModelFiles } from "./model-files.js";
import { fastestInstructionSet, NativeNetwork } from "./native-network.js";
import type { Network } from "./network.js";
import { buildModel, flatten, variablesOf } from "./tfjs-model.js";
import { TfjsNetwork } from "./tfjs-network.js";
import { loadTfjs, type TfjsRuntime } from "./tfjs-runtime.js";

/** "auto" is native, unless `model` builds anything but a plain dense stack. */
export async function openBackend(name: BackendName | "auto", model?: ModelFactory): Promise<Backend> {
  if (name === "tfjs") return tfjsBackend(await loadTfjs());
  if (!model) return nativeBackend();
  // The factory makes tensors, whichever backend trains them.
  const runtime = await loadTfjs();
  if (buildsDenseStack(model)) return nativeBackend();
  if (name === "native") throw notDenseError();
  return tfjsBackend(runtime);
}

function nativeBackend(): Backend {
  return { name: "native", engine: fastestInstructionSet(), create: createNative, save };
}

function tfjsBackend(runtime: TfjsRuntime): Backend {
  return { name: "tfjs", engine: runtime.engine, create: (spec) => createTfjs(runtime, spec), save };
}

function createNative(spec: NetworkSpec): Network {
  if (!spec.model) {
    const sizes = defaultSizes(spec);
    return new NativeNetwork(sizes, initialWeights(sizes, spec.seed));
  }
  const stack = buildDenseStack(spec.model, spec);
  if (!stack) throw notDenseError();
  return new NativeNetwork(stack.sizes, stack.weights);
}

function createTfjs({ tf, layers }: TfjsRuntime, spec: NetworkSpec): Network {
  if (spec.model) return new TfjsNetwork(tf, buildModel(spec.model, spec, spec.seed), spec.seed);
  const sizes = defaultSizes(spec);
  const stack = denseLayers(sizes).map((layer, index) =>
    layers.layers.dense({ ...layer, inputDim: sizes[index], kernelInitializer: "zeros" }),
  );
  const network = new TfjsNetwork(tf, layers.sequential({ layers: stack }), spec.seed);
  network.setWeights(initialWeights(sizes, spec.seed));
  return network;
}

async function save(network: Network, folder: string): Promise<void> {
  if (!(network instanceof NativeNetwork || network instanceof TfjsNetwork)) {
    throw new TypeError("network must come from a backend's create");
  }
  await writeModelFiles(folder, await network.artifacts());
}

function buildDenseStack(
  factory: ModelFactory,
  spec: Omit<NetworkSpec, "hidden">,
): { sizes: LayerSizes; weights: Float32Array } | undefined {
  const model = buildModel(factory, spec, spec.seed);
  const sizes = denseSizesOf(model.toJSON(null, false));
  const stack = sizes && { sizes, weights: flatten(variablesOf(model.weights)) };
  model.dispose();
  return stack;
}

/** The task's sizes are not known yet, but a dense stack can be built for any. */
function buildsDenseStack(factory: ModelFactory): boolean {
  try {
    return buildDenseStack(factory, { inputSize: 4, outputSize: 2, seed: 0 }) !== undefined;
  } catch {
    return false;
  }
}

function notDenseError(): UserError {
  return new UserError(
    "The native backend trains only dense layers with biases, ReLU between them and a linear output, " +
      'built from the factory\'s inputSize and outputSize. Use the "tfjs" backend for this model',
  );
}
