import { readFileSync } from "node:fs";
import test from "ava";
import { Random } from "../../dist/base/random.js";
import { partition } from "../../dist/graph.js";
import { graphOf, gridEdges, range } from "./_graphs.js";

/** The floor of a square-walled plan, and the room of each of its cells; a door is in room -1. */
function floorOf(rows, pitch, weightOf) {
  const width = rows[0].length;
  const plan = rows.join("");
  const cells = range(plan.length).filter((cell) => plan[cell] !== "#");
  const vertexOf = new Map(cells.map((cell, vertex) => [cell, vertex]));
  const edges = gridEdges(width, rows.length)
    .filter((edge) => edge.every((cell) => vertexOf.has(cell)))
    .map((edge) => [...edge.map((cell) => vertexOf.get(cell)), ...(weightOf ? [weightOf()] : [])]);
  const rooms = cells.map((cell) => {
    const [row, column] = [Math.floor(cell / width), cell % width];
    return row % pitch && column % pitch ? Math.floor(row / pitch) * width + Math.floor(column / pitch) : -1;
  });
  return { graph: graphOf(cells.length, edges), rooms };
}

/** Rooms with one door, at a random place, in each inner wall. */
function randomPlan(across, down, pitch, random) {
  const cells = range(down * pitch).map((row) =>
    range(across * pitch).map((column) => (row % pitch && column % pitch ? "." : "#")),
  );
  for (let top = 0; top < down * pitch; top += pitch) {
    for (let left = 0; left < across * pitch; left += pitch) {
      if (top > 0) cells[top][left + 1 + random.below(pitch - 1)] = ".";
      if (left > 0) cells[top + 1 + random.below(pitch - 1)][left] = ".";
    }
  }
  return cells.map((row) => row.join(""));
}

async function checkPartsAreRooms(t, { graph, rooms }, options) {
  const { labels } = await partition(graph, options);
  const inside = range(rooms.length).filter((vertex) => rooms[vertex] >= 0);
  t.is(new Set(inside.map((vertex) => labels[vertex])).size, options.parts);
  t.is(
    new Set(inside.map((vertex) => `${rooms[vertex]} ${labels[vertex]}`)).size,
    options.parts,
    `seed ${options.seed}`,
  );
}

const sixteenRooms = readFileSync("examples/mazes/sixteen-rooms.txt", "utf8").trim().split(/\r?\n/);

test("normalized-cut: the sixteen rooms are the sixteen parts", async (t) => {
  for (const seed of range(20))
    await checkPartsAreRooms(t, floorOf(sixteenRooms, 8), { parts: 16, split: "normalized-cut", seed });
});

test("normalized-cut: rooms are found under noisy transition counts", async (t) => {
  for (const seed of range(20)) {
    const random = new Random(seed);
    await checkPartsAreRooms(
      t,
      floorOf(sixteenRooms, 8, () => 20 + random.below(20)),
      { parts: 16, split: "normalized-cut", seed },
    );
  }
});

for (const split of ["normalized-cut", "balanced"]) {
  test(`${split}: large rooms with random doors are the parts`, async (t) => {
    for (const seed of range(10))
      await checkPartsAreRooms(t, floorOf(randomPlan(4, 4, 25, new Random(seed)), 25), {
        parts: 16,
        split,
        seed,
      });
  });
}

test("balanced: a floor of 16 by 8 rooms is halved through its 8 middle doors", async (t) => {
  const cuts = [];
  for (const seed of range(5))
    cuts.push(
      (await partition(floorOf(randomPlan(16, 8, 17, new Random(seed)), 17).graph, { parts: 2 })).edgeCut,
    );
  t.is(cuts.sort((a, b) => a - b)[2], 8, `${cuts}`);
});
