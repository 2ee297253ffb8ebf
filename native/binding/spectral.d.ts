export type SpectralBinding = unknown;
