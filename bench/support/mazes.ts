import { deriveSeed, Random } from "../../dist/base/random.js";

const ROOM_SIDE = 7;
/** From one wall to the next. */
const PITCH = ROOM_SIDE + 1;

export interface MazeOptions {
  readonly seed: number;
  /** 4 as in sixteen-rooms.txt, or 3 as in nine-rooms-pits.txt. */
  readonly roomsPerSide: number;
  /** How many rooms hold a pit: 6 in nine-rooms-pits.txt. */
  readonly pits?: number;
}

interface Room {
  readonly top: number;
  readonly left: number;
  /** Doors between this room and the start, once it is connected. */
  depth?: number;
}

type Grid = string[][];

/** The text of a maze whose doors form a random tree, with the goal in the room farthest from the start. */
export function generateMaze({ seed, roomsPerSide, pits = 0 }: MazeOptions): string {
  const random = new Random(deriveSeed(seed, "maze"));
  const lines = Array.from({ length: roomsPerSide * PITCH + 1 }, (_, index) => index);
  const grid = lines.map((row) => lines.map((column) => (row % PITCH && column % PITCH ? "." : "#")));
  const walls = lines.slice(0, roomsPerSide).map((index) => index * PITCH);
  const rooms: Room[] = walls.flatMap((top) => walls.map((left) => ({ top, left })));

  const [first] = shuffled(rooms, random);
  connect(first, 0, rooms, grid, random);
  const [farthest] = rooms.toSorted((a, b) => Number(b.depth) - Number(a.depth));
  place("S", first, grid, random);
  place("G", farthest, grid, random);
  for (const room of shuffled(rooms, random).slice(0, pits)) place("X", room, grid, random);
  return grid.map((row) => `${row.join("")}\n`).join("");
}

/** A depth-first walk, which makes long corridors of rooms. */
function connect(room: Room, depth: number, rooms: readonly Room[], grid: Grid, random: Random): void {
  room.depth = depth;
  const neighbours = rooms.filter(
    ({ top, left }) => Math.abs(top - room.top) + Math.abs(left - room.left) === PITCH,
  );
  for (const next of shuffled(neighbours, random)) {
    if (next.depth !== undefined) continue;
    const along = 1 + random.below(ROOM_SIDE);
    if (next.top === room.top) grid[room.top + along][Math.max(room.left, next.left)] = ".";
    else grid[Math.max(room.top, next.top)][room.left + along] = ".";
    connect(next, depth + 1, rooms, grid, random);
  }
}

/** Keeps off the cells beside a wall, so that a pit never blocks a door. */
function place(symbol: string, room: Room, grid: Grid, random: Random): void {
  const row = room.top + 2 + random.below(ROOM_SIDE - 2);
  const column = room.left + 2 + random.below(ROOM_SIDE - 2);
  if (grid[row][column] === ".") grid[row][column] = symbol;
  else place(symbol, room, grid, random);
}

function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const keyed = items.map((item) => ({ item, key: random.next() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}
