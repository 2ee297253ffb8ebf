import { quoted } from "../base/text/line-reader.js";
import { countComponents } from "../graph/components.js";
import { findLookalikes } from "../graph/lookalike-names.js";
import { type GraphFile, readGraph } from "../graph/read.js";
import type { CommandContext } from "./command.js";
import { type GraphFileOptions, graphFileOptions } from "./graph-options.js";
import { counted } from "./text.js";

/** A command's graph, and an account of what was read for each form of its outcome. */
export interface GraphInput {
  readonly graph: GraphFile;
  readonly json: object;
  readonly lines: readonly string[];
}

export async function readGraphInput(
  file: string,
  options: GraphFileOptions,
  { signal, progress }: CommandContext,
): Promise<GraphInput> {
  const graph = await readGraph(file, { ...graphFileOptions(options), signal });
  const { vertexCount, edgeCount, reading } = graph;
  const lookalikes = reading.format === "edge-list" ? findLookalikes(graph.vertexNames) : undefined;
  if (lookalikes) {
    progress.note(
      `warning: ${lookalikes.map(quoted).join(" and ")} are separate vertices; if they are one, spell them alike`,
    );
  }
  const componentCount = countComponents(graph);
  const weights = {
    edgeWeights: graph.weights !== undefined,
    vertexWeights: graph.vertexWeights !== undefined,
  };
  const size = [
    counted(vertexCount, "vertex", "vertices"),
    counted(edgeCount, "edge"),
    counted(componentCount, "component"),
  ];
  return {
    graph,
    json: { file, vertexCount, edgeCount, componentCount, ...weights, ...reading },
    lines: [
      `Read ${file} (${reading.format}): ${size.join(", ")}, ${describeWeights(graph, options)}`,
      ...describeDropped(graph),
    ],
  };
}

function describeWeights(
  { weights, vertexWeights, reading }: GraphFile,
  { ignoreWeights }: GraphFileOptions,
): string {
  const source = reading.weightColumn === undefined ? "" : ` from column ${quoted(reading.weightColumn)}`;
  const kinds = [weights && `edge weights${source}`, vertexWeights && "vertex weights"].filter(Boolean);
  return kinds.join(" and ") || (ignoreWeights ? "weights ignored" : "no weights");
}

function describeDropped({ reading: { dropped, header } }: GraphFile): string[] {
  const notes = [
    dropped.titleLines > 0 && `skipped ${counted(dropped.titleLines, "title line")}`,
    header && `took ${quoted(header.join(", "))} as the header`,
    dropped.selfLoops > 0 && `dropped ${counted(dropped.selfLoops, "self-loop")}`,
    dropped.zeroWeights > 0 && `dropped ${counted(dropped.zeroWeights, "pair")} of weight 0`,
    dropped.repeats > 0 && `merged ${counted(dropped.repeats, "repeated or reversed pair")}`,
  ].filter(Boolean);
  return notes.length > 0 ? [`  ${notes.join("; ")}`] : [];
}
