import { readFileSync } from "node:fs";
import test from "ava";
import fc from "fast-check";
import { tsImport } from "tsx/esm/api";
import { Maze } from "../../dist/environment/maze.js";
import { parseMaze } from "../../dist/environment/maze-file.js";
import { shortestRoute } from "../../dist/environment/maze-layout.js";

const { generateMaze } = await tsImport("../../bench/support/mazes.ts", import.meta.url);
const ROWS = ["#####", "#S.X#", "#..G#", "#####"];
const parse = (text) => parseMaze(text, "maze.txt");

test("a move slips one time in ten, and walls, goals and pits act as documented", (t) => {
  const maze = new Maze(parse(".#.\nXSG\n..."));
  const trials = 20_000;
  const counts = {};
  for (let seed = 0; seed < trials; seed++) {
    maze.reset(seed);
    const { observation, reward, terminated } = maze.step(1);
    const outcome = `${observation} ${reward} ${terminated}`;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  const shares = { "1,2 1 true": 0.925, "1,0 -1 true": 0.025, "1,1 0 false": 0.025, "2,1 0 false": 0.025 };
  t.deepEqual(Object.keys(counts).sort(), Object.keys(shares).sort());
  for (const [outcome, share] of Object.entries(shares))
    t.true(Math.abs(counts[outcome] / trials - share) < 0.006);
});

test("the edge of a grid is a wall, and routes go around pits", (t) => {
  t.is(shortestRoute(parse("..S\nG..")), 3);
  t.is(shortestRoute(parse("SXG\n...")), 4);
});

test("a maze reads the same however it was saved", (t) => {
  const saved = [
    `\ufeff${ROWS.join("\r\n")}\r\n`,
    ROWS.join("\r"),
    `# My first maze\n\n${ROWS.join("  \n\n")}`,
    ROWS.join("\n").toLowerCase(),
    ...[",", ";", "\t", " "].map((separator) => ROWS.map((row) => [...row].join(separator)).join("\n")),
  ];
  for (const text of saved) t.deepEqual(parse(text), parse(ROWS.join("\n")));
});

test("a faulty maze is refused with its cause", (t) => {
  const faults = [
    ["", /holds no maze/],
    ["##o##\n#S.G#", /line 1: unknown symbol "O"/],
    ["#####\n\n#S G#", /line 3: 4 cells, but line 1 has 5/],
    ["..G", /0 starts/],
    ["SSG", /2 starts/],
    ["S..", /no goal/],
    ["SXG", /no route/],
  ];
  for (const [text, message] of faults) t.throws(() => parse(text), { name: "UserError", message });
});

test("generated mazes match the shipped ones in size and pits, and have long routes", (t) => {
  const pitCount = ({ cells }) => cells.split("X").length - 1;
  for (const [name, roomsPerSide] of Object.entries({ "sixteen-rooms": 4, "nine-rooms-pits": 3 })) {
    const shipped = parse(readFileSync(`examples/mazes/${name}.txt`, "utf8"));
    const property = fc.property(fc.nat(), (seed) => {
      const options = { seed, roomsPerSide, pits: pitCount(shipped) };
      const layout = parse(generateMaze(options));
      t.is(generateMaze(options), generateMaze(options));
      t.like(layout, { height: shipped.height, width: shipped.width });
      t.is(pitCount(layout), options.pits);
      t.true(shortestRoute(layout) > layout.width);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  }
});
