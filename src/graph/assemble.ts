import { UserError } from "../base/errors.js";
import type { Graph } from "./graph.js";

export interface EdgeList {
  readonly vertexCount: number;
  readonly sources: ArrayLike<number>;
  readonly targets: ArrayLike<number>;
  readonly weights?: ArrayLike<number>;
  readonly vertexWeights?: ArrayLike<number>;
}

/** Listed pairs that did not become edges of their own. */
export interface DroppedPairs {
  readonly selfLoops: number;
  readonly zeroWeights: number;
  /** Pairs merged into an earlier listing of the same edge, in either direction. */
  readonly repeats: number;
}

/** Rows that still hold repeats. A weight's sign tells in which direction its pair was listed. */
interface Rows {
  readonly offsets: Int32Array;
  readonly neighbors: Int32Array;
  readonly weights?: Float64Array;
}

const BATCH = 4096;
const DROPPED = -1;
const MOVES_PER_ENTRY = 4;

/** Builds the graph of an edge list that is known to be valid, in linear time. */
export function assembleGraph(edges: EdgeList): { graph: Graph; dropped: DroppedPairs } {
  const { offsets, selfLoops, zeroWeights } = countEntries(edges);
  const listed = scatter(edges, offsets);
  const rows = mergeRepeats(sortInPlace(listed) ? listed : transpose(listed));
  const edgeCount = rows.neighbors.length / 2;
  const graph: Graph = {
    vertexCount: edges.vertexCount,
    edgeCount,
    ...rows,
    ...(edges.vertexWeights && { vertexWeights: Float64Array.from(edges.vertexWeights) }),
  };
  return { graph, dropped: { selfLoops, zeroWeights, repeats: listed.neighbors.length / 2 - edgeCount } };
}

function countEntries({ vertexCount, sources, targets, weights }: EdgeList): {
  offsets: Int32Array;
  selfLoops: number;
  zeroWeights: number;
} {
  const offsets = new Int32Array(vertexCount + 1);
  let selfLoops = 0;
  let zeroWeights = 0;
  for (let i = 0; i < sources.length; i++) {
    if (sources[i] === targets[i]) selfLoops++;
    else if (weights && weights[i] === 0) zeroWeights++;
    else {
      offsets[sources[i] + 1]++;
      offsets[targets[i] + 1]++;
    }
  }
  accumulate(offsets);
  return { offsets, selfLoops, zeroWeights };
}

function accumulate(counts: Int32Array): void {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
}

function emptyRows(offsets: Int32Array, weights: ArrayLike<number> | undefined): Rows {
  const length = offsets[offsets.length - 1];
  return { offsets, neighbors: new Int32Array(length), weights: weights && new Float64Array(length) };
}

/** Claiming places and filling them in separate loops lets the processor overlap their cache misses. */
function scatter(edges: EdgeList, offsets: Int32Array): Rows {
  const rows = emptyRows(offsets, edges.weights);
  const next = offsets.slice();
  const places = new Int32Array(2 * Math.min(BATCH, edges.sources.length));
  for (let first = 0; first < edges.sources.length; first += BATCH) {
    const end = Math.min(first + BATCH, edges.sources.length);
    claimPlaces(edges, first, end, next, places);
    fillPlaces(edges, first, end, rows, places);
  }
  return rows;
}

function claimPlaces(
  { sources, targets, weights }: EdgeList,
  first: number,
  end: number,
  next: Int32Array,
  places: Int32Array,
): void {
  for (let i = first, slot = 0; i < end; i++, slot += 2) {
    if (sources[i] === targets[i] || (weights && weights[i] === 0)) places[slot] = DROPPED;
    else {
      places[slot] = next[sources[i]]++;
      places[slot + 1] = next[targets[i]]++;
    }
  }
}

function fillPlaces(
  { sources, targets, weights }: EdgeList,
  first: number,
  end: number,
  rows: Rows,
  places: Int32Array,
): void {
  for (let i = first, slot = 0; i < end; i++, slot += 2) {
    const forward = places[slot];
    const backward = places[slot + 1];
    if (forward === DROPPED) continue;
    rows.neighbors[forward] = targets[i];
    rows.neighbors[backward] = sources[i];
    if (weights && rows.weights) {
      rows.weights[forward] = weights[i];
      rows.weights[backward] = -weights[i];
    }
  }
}

/** A stable insertion sort of each row, which is kind to the cache. False, and unfinished, if it would be slow. */
function sortInPlace({ offsets, neighbors, weights }: Rows): boolean {
  let movesLeft = MOVES_PER_ENTRY * neighbors.length;
  for (let vertex = 0; vertex < offsets.length - 1; vertex++) {
    const first = offsets[vertex];
    for (let entry = first + 1; entry < offsets[vertex + 1]; entry++) {
      const neighbor = neighbors[entry];
      if (neighbors[entry - 1] <= neighbor) continue;
      const weight = weights ? weights[entry] : 1;
      let place = entry;
      for (; place > first && neighbors[place - 1] > neighbor; place--) {
        neighbors[place] = neighbors[place - 1];
        if (weights) weights[place] = weights[place - 1];
      }
      neighbors[place] = neighbor;
      if (weights) weights[place] = weight;
      movesLeft -= entry - place;
      if (movesLeft < 0) return false;
    }
  }
  return true;
}

/** The rows are symmetric, so this sorts them. It is stable: both ends of an edge add its repeats alike. */
function transpose({ offsets, neighbors, weights }: Rows): Rows {
  const rows = emptyRows(offsets, weights);
  const next = offsets.slice();
  for (let vertex = 0; vertex < offsets.length - 1; vertex++) {
    for (let entry = offsets[vertex]; entry < offsets[vertex + 1]; entry++) {
      const place = next[neighbors[entry]]++;
      rows.neighbors[place] = vertex;
      if (weights && rows.weights) rows.weights[place] = weights[entry];
    }
  }
  return rows;
}

/** Compacts sorted rows in place. */
function mergeRepeats({ offsets, neighbors, weights }: Rows): Rows {
  let kept = 0;
  let entry = 0;
  for (let vertex = 1; vertex < offsets.length; vertex++) {
    const rowEnd = offsets[vertex];
    while (entry < rowEnd) {
      const first = entry++;
      while (entry < rowEnd && neighbors[entry] === neighbors[first]) entry++;
      if (weights) weights[kept] = heavierDirection(weights, first, entry);
      neighbors[kept++] = neighbors[first];
    }
    offsets[vertex] = kept;
  }
  const shrank = kept < neighbors.length;
  return {
    offsets,
    neighbors: shrank ? neighbors.slice(0, kept) : neighbors,
    ...(weights && { weights: shrank ? weights.slice(0, kept) : weights }),
  };
}

function heavierDirection(signedWeights: Float64Array, first: number, end: number): number {
  let forward = 0;
  let backward = 0;
  for (let entry = first; entry < end; entry++) {
    if (signedWeights[entry] > 0) forward += signedWeights[entry];
    else backward -= signedWeights[entry];
  }
  const weight = Math.max(forward, backward);
  if (weight === Infinity) throw new UserError("The weights of a repeated edge overflow; scale them down");
  return weight;
}
