import { gzipSync } from "node:zlib";
import test from "ava";
import fc from "fast-check";
import { readTransitions } from "../../dist/transitions/read.js";
import { fuzzing, save } from "../support/files.js";

const read = (name, content, options) => readTransitions(save(name, content), options);
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

const twoEpisodes = {
  "an episode id": "episode,x,y,action,reward\na,0.5,1,0,-1\na,-2,3,1,-1\nb,4,5,0,-1\nb,6,7,0,-1\n",
  flags: "x,y,terminated,truncated\n.5,1,False,0\n-2,3,FALSE,1\n4,5,false,0.0\n6,7,True,0\n",
  "start flags": "is_first,x,y\n1,.5,1\n0,-2,3\n1,4,5\n0,6,7\n",
  "a step counter and a pandas index": ",t,x,y\n0,0,.5,1\n1,1,-2,3\n2,0,4,5\n3,1,6,7\n",
  "a time that restarts": "Time (s)\tx\ty\n0\t.5\t1\n0.1\t-2\t3\n0\t4\t5\n0.1\t6\t7\n",
  "a spreadsheet's":
    '\ufeffRun 7;;;\r\n;;;\r\n"Episode ID";X;Y;Notes\r\n1;0,5;1;start\r\n1;-2;3;\r\n;;;\r\n2;4;5;\r\n2;6;7;\r\n',
  "NumPy's": "# step x y\n0.0e+00 5.0e-01 1\n1.0e+00 -2 3\n0 4 5\n1 6 7\n",
  "numbered columns among others": "obs_1,obs_0,entropy,done\n1,.5,9,0\n3,-2,9,1\n5,4,9,0\n7,6,9,0\n",
  "printed lists":
    'state,done\n[0.5 1. ],False\n"[-2, 3]",True\n"(4, 5)",False\n"array([6., 7.], dtype=float32)",False\n',
  "JSON with nested objects and NaN":
    '{"ep":0,"obs":{"x":0.5,"y":1},"info":{"loss":NaN}}\n{"obs":{"y":3,"x":-2},"ep":0}\n\n{"ep":1,"obs":{"x":4,"y":5}}\n{"ep":1,"obs":{"x":6,"y":7}}',
  "next columns": "x,y,action,Next X,y_next\n.5,1,0,-2,3\n4,5,1,6,7\n",
  "the textbook's tuple": "s,a,r,s'\n[.5 1],0,0,[-2 3]\n[4 5],1,1,[6 7]\n",
  "JSON with next arrays": jsonLines([
    { observations: [[0.5, 1]], actions: 1, next_observations: [[-2, 3]], terminals: [true] },
    { observations: [[4, 5]], actions: 1, next_observations: [[6, 7]], terminals: [false] },
  ]),
};
for (const [form, content] of Object.entries(twoEpisodes)) {
  test(`two episodes from ${form}`, async (t) => {
    const { observationSize, states, continues } = await read("log.txt", content);
    t.deepEqual(
      [observationSize, [...states], [...continues]],
      [2, [0.5, 1, -2, 3, 4, 5, 6, 7], [1, 0, 1, 0]],
    );
  });
}

test("rows of transitions give exactly those transitions, and share the states that they can", async (t) => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { minLength: 1 }),
    async (pairs) => {
      const text = jsonLines(pairs.map(([obs, next_obs]) => ({ obs, next_obs })));
      const { states, continues, rowStates } = await read("log.jsonl.gz", gzipSync(text));
      t.deepEqual(
        Array.from(rowStates, (state) => [states[state], states[state + 1]]),
        pairs,
      );
      t.deepEqual(
        [...continues.keys()].filter((state) => continues[state]),
        [...rowStates],
      );
      t.is(
        states.length,
        pairs.length + pairs.filter(([, next], row) => next !== pairs[row + 1]?.[0]).length,
      );
    },
  );
  await fc.assert(property, fuzzing(50));
});

test("an automatic reset, or a missing last state, is no transition", async (t) => {
  for (const next of [0, ""]) {
    const { states, continues } = await read(
      "log.csv",
      `x,next_x,done\n0,1,0\n1,${next},1\n0,2,0\n2,${next},1\n`,
    );
    const steps = [...continues.keys()]
      .filter((state) => continues[state])
      .map((state) => `${states[state]}>${states[state + 1]}`);
    t.deepEqual(steps, ["0>1", "0>2"]);
  }
});

test("the option chooses and orders the observation", async (t) => {
  const named = await read("log.csv", "time,p_0,p_1,fuel\n5,1,2,9\n4,3,4,8\n", { columns: ["P", "time"] });
  t.deepEqual(
    [named.observationNames, [...named.states]],
    [
      ["p_0", "p_1", "time"],
      [1, 2, 5, 3, 4, 4],
    ],
  );
  t.deepEqual([...(await read("log.csv", "1,2,3\n4,5,6\n", { columns: ["3", "1"] })).states], [3, 1, 6, 4]);
  await t.throwsAsync(read("log.csv", "x\n1\n2\n", { columns: ["z"] }), {
    message: /no column "z".*from "x"/,
  });
});

const faults = [
  ["x,y\n1,2\n3,\n", /line 3: column "y" is empty/],
  ["x,y\n1,2\n#N/A,4\n5,6\n", /line 3: column "x" holds "#N\/A"/],
  ["x,y\n1,2 m\n3,4 m\n", /line 2: column "y" holds "2 m".*--columns/],
  ["x,y\n1,2\n(3),4\n", /line 3: column "x"/],
  ["x,y\n1,2\n3,4\n5,5,6\n", /line 4: expected 2 fields/],
  ["x,done\n1,0\n2,maybe\n", /line 3: column "done".*true, false/],
  ["1,2\n3,4\n", /line 1: .*no names.*--columns/],
  ["action,reward\n1,2\n", /no column looks like an observation/],
  ["obs_0,obs_1,next_obs_0\n1,2,3\n", /"obs_1" has no next value/],
  ["x,next_x,next_y\n1,2,3\n", /"next_y" has no column/],
  ["env,x\n0,1\n1,2\n0,3\n1,4\n", /sort the rows by episode/],
  ['{"obs":[1,2]}\n{"obs":[1]}\n', /line 2: column "obs" holds 1 numbers/],
  ['{"obs":[1,2]}\n{"obs":[1,null]}\n', /line 2: column "obs" holds "null"/],
  ['{"obs":[[1,2],[3,4]]}\n', /line 1: column "obs" holds a list/],
  ['{"obs":[1,2]}\n{"obs":[1,', /line 2: .*JSON object/],
];
for (const [index, [content, message]] of faults.entries()) {
  test(`fault ${index}: ${message.source}`, (t) =>
    t.throwsAsync(read("log.txt", content), { name: "UserError", message }));
}
