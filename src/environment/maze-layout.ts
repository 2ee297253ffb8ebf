export interface MazeLayout {
  readonly height: number;
  readonly width: number;
  /** One of `#.SGX` for each cell, row after row. */
  readonly cells: string;
  readonly start: number;
}

export const MOVE_COUNT = 4;
const ROW_CHANGES = [-1, 0, 1, 0];
const COLUMN_CHANGES = [0, 1, 0, -1];

/** The cell that a move leads to. Walls and the edge of the grid leave the agent where it is. */
export function moveFrom({ height, width, cells }: MazeLayout, cell: number, move: number): number {
  const row = Math.floor(cell / width) + ROW_CHANGES[move];
  const column = (cell % width) + COLUMN_CHANGES[move];
  if (row < 0 || row >= height || column < 0 || column >= width) return cell;
  const target = row * width + column;
  return cells[target] === "#" ? cell : target;
}

/** The fewest moves from the start to a goal that avoid every pit, or Infinity. */
export function shortestRoute(layout: MazeLayout): number {
  const distances = new Int32Array(layout.cells.length).fill(-1);
  distances[layout.start] = 0;
  const queue = [layout.start];
  for (const cell of queue) {
    if (layout.cells[cell] === "G") return distances[cell];
    for (let move = 0; move < MOVE_COUNT; move++) {
      const next = moveFrom(layout, cell, move);
      if (distances[next] >= 0 || layout.cells[next] === "X") continue;
      distances[next] = distances[cell] + 1;
      queue.push(next);
    }
  }
  return Infinity;
}
