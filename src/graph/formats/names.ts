export const GRAPH_FORMATS = ["metis", "matrix-market", "edge-list"] as const;

export type GraphFormat = (typeof GRAPH_FORMATS)[number];
