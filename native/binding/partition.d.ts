export type PartitionBinding = unknown;
