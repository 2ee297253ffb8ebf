import type { DenseBinding } from "./native/binding/dense.js";
import type { PartitionBinding } from "./native/binding/partition.js";
import type { SpectralBinding } from "./native/binding/spectral.js";

export type * from "./native/binding/dense.js";
export type * from "./native/binding/job.js";
export type * from "./native/binding/partition.js";
export type * from "./native/binding/spectral.js";

/** What the addon exports. Each part is declared beside the C++ file that implements it. */
export type Binding = DenseBinding & SpectralBinding & PartitionBinding & { readonly version: string };
