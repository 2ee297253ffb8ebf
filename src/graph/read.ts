import * as v from "valibot";
import { formatEnding } from "../base/text/line-blocks.js";
import { type LineReader, withLines } from "../base/text/line-reader.js";
import { signalSchema, validate } from "../base/validation.js";
import { assembleGraph, type DroppedPairs } from "./assemble.js";
import { readEdgeList } from "./formats/edge-list.js";
import type { Listing } from "./formats/listing.js";
import { hasMatrixMarketBanner, readMatrixMarket } from "./formats/matrix-market.js";
import { readMetis } from "./formats/metis.js";
import { GRAPH_FORMATS, type GraphFormat } from "./formats/names.js";
import type { Graph } from "./graph.js";

export interface ReadGraphOptions {
  /** By default, the file's first line or its ending decides. */
  readonly format?: GraphFormat;
  /** Keeps every listed pair as an edge of weight 1, and leaves vertex weights out. */
  readonly ignoreWeights?: boolean;
  /** Whether an edge list has a row of column names. By default, its content decides. */
  readonly header?: boolean;
  readonly signal?: AbortSignal;
}

/** How a file was understood, and what in it did not become an edge. */
export interface ReadingNotes {
  readonly format: GraphFormat;
  readonly header?: readonly string[];
  readonly weightColumn?: string;
  readonly dropped: DroppedPairs & { readonly titleLines: number };
}

export interface GraphFile extends Graph {
  /** Each vertex's name in the file. The strings are made on first use. */
  readonly vertexNames: readonly string[];
  readonly reading: ReadingNotes;
}

const READERS = { metis: readMetis, "matrix-market": readMatrixMarket, "edge-list": readEdgeList };
const METIS_ENDINGS = ["graph", "mgraph", "metis"];

const optionsSchema = v.strictObject({
  format: v.optional(v.picklist(GRAPH_FORMATS)),
  ignoreWeights: v.optional(v.boolean(), false),
  header: v.optional(v.boolean()),
  signal: v.optional(signalSchema),
});

/** Reads a METIS, Matrix Market or edge-list file, which may be gzipped. */
export async function readGraph(path: string | URL, options: ReadGraphOptions = {}): Promise<GraphFile> {
  const { format: givenFormat, signal, ...formatOptions } = validate(optionsSchema, options);
  return withLines(path, signal, async (lines) => {
    const format = givenFormat ?? guessFormat(lines);
    return toGraphFile(await READERS[format](lines, formatOptions), format);
  });
}

function guessFormat(lines: LineReader): GraphFormat {
  const ending = formatEnding(lines.path);
  if (ending === "mtx" || hasMatrixMarketBanner(lines)) return "matrix-market";
  return METIS_ENDINGS.includes(ending) ? "metis" : "edge-list";
}

function toGraphFile(listing: Listing, format: GraphFormat): GraphFile {
  const { edges, names, weightsPerVertex, header, weightColumn, titleLines = 0 } = listing;
  const { graph, dropped } = assembleGraph(edges);
  const repeats = listing.isMirrored ? Math.max(dropped.repeats - graph.edgeCount, 0) : dropped.repeats;
  const reading = { format, header, weightColumn, dropped: { ...dropped, repeats, titleLines } };
  return withLazyNames({ ...graph, ...(weightsPerVertex && { weightsPerVertex }), reading }, names);
}

/** Millions of strings cost more than the graph itself, and many callers never look at them. */
function withLazyNames(graph: Omit<GraphFile, "vertexNames">, makeNames?: () => string[]): GraphFile {
  let names: string[] | undefined;
  return {
    ...graph,
    get vertexNames(): readonly string[] {
      names ??= makeNames?.() ?? Array.from({ length: graph.vertexCount }, (_, vertex) => String(vertex + 1));
      return names;
    },
  };
}
