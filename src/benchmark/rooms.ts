import { NumberList } from "../base/number-list.js";
import { Random } from "../base/random.js";
import { assembleGraph } from "../graph/assemble.js";
import type { Graph } from "../graph/graph.js";

/**
 * The connected transition graph of a grid world: square rooms, with a door at a random place in each wall.
 * Its states are numbered at random, so that no method gains from their order.
 */
export function roomsGraph(vertexCount: number, seed: number): Graph {
  const random = new Random(seed);
  const width = Math.ceil(Math.sqrt(vertexCount));
  const roomSide = Math.max(2, Math.round(2 * Math.sqrt(width)));
  const vertexAt = shuffledNumbers(vertexCount, random);
  const sources = new NumberList(Int32Array);
  const targets = new NumberList(Int32Array);
  const join = (cell: number, other: number): void => {
    sources.push(vertexAt[cell]);
    targets.push(vertexAt[other]);
  };
  for (let cell = 0; cell < vertexCount; cell++) {
    const row = Math.floor(cell / width);
    const column = cell % width;
    if (column % roomSide > 0) join(cell, cell - 1);
    if (row % roomSide > 0) join(cell, cell - width);
    if (row % roomSide > 0 || column % roomSide > 0) continue;
    // This is a room's first cell. The rooms at the far edges are cut short.
    const cellsAcross = Math.min(roomSide, width - column, vertexCount - cell);
    const cellsDown = Math.min(roomSide, Math.ceil((vertexCount - cell) / width));
    const upperDoor = cell + random.below(cellsAcross);
    const leftDoor = cell + width * random.below(cellsDown);
    if (row > 0) join(upperDoor, upperDoor - width);
    if (column > 0) join(leftDoor, leftDoor - 1);
  }
  return assembleGraph({ vertexCount, sources: sources.view(), targets: targets.view() }).graph;
}

function shuffledNumbers(count: number, random: Random): Int32Array {
  const numbers = new Int32Array(count);
  for (let next = 0; next < count; next++) {
    const place = random.below(next + 1);
    numbers[next] = numbers[place];
    numbers[place] = next;
  }
  return numbers;
}
