import { writeFile } from "node:fs/promises";
import type { Graph } from "../graph/graph.js";

/** METIS adds weights up in 32-bit integers. */
const LARGEST_TOTAL = 1e9;
const CHUNK_LENGTH = 2 ** 16;

/** Writes a graph for gpmetis. Weights that it cannot take as they are, it gets scaled and rounded. */
export function writeMetisFile(path: string, graph: Graph): Promise<void> {
  return writeFile(path, metisChunks(graph));
}

function* metisChunks(graph: Graph): Generator<string> {
  const { vertexCount, edgeCount, offsets, neighbors } = graph;
  const weights = graph.weights && wholeWeights(graph.weights);
  const vertexWeights = graph.vertexWeights && wholeWeights(graph.vertexWeights);
  let chunk = `${vertexCount} ${edgeCount} ${vertexWeights ? 1 : 0}${weights ? 1 : 0}\n`;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const fields = vertexWeights ? [vertexWeights[vertex]] : [];
    for (let entry = offsets[vertex]; entry < offsets[vertex + 1]; entry++) {
      fields.push(neighbors[entry] + 1);
      if (weights) fields.push(weights[entry]);
    }
    chunk += `${fields.join(" ")}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

function wholeWeights(weights: Float64Array): Float64Array {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (total <= LARGEST_TOTAL && weights.every(Number.isInteger)) return weights;
  return weights.map((weight) => weight && Math.max(1, Math.round((weight / total) * LARGEST_TOTAL)));
}
