export type DenseBinding = unknown;
