import { NumberList } from "../../base/number-list.js";
import type { LineReader } from "../../base/text/line-reader.js";
import { RowReader } from "../../base/text/row-reader.js";
import {
  checkedWeight,
  type FormatOptions,
  headerCounts,
  type Listing,
  numberedVertex,
  PairList,
  requireWithinLimits,
} from "./listing.js";

interface Header {
  readonly line: number;
  readonly vertexCount: number;
  readonly edgeCount: number;
  readonly weightsPerVertex: number;
  /** A vertex's line holds its size, its weights and then its neighbours. */
  readonly firstNeighborField: number;
  readonly fieldsPerNeighbor: number;
}

export async function readMetis(lines: LineReader, { ignoreWeights }: FormatOptions): Promise<Listing> {
  const rows = new RowReader(lines);
  const vertices = new VertexLines(rows, await readHeader(rows), ignoreWeights);
  await rows.forEachRow(() => vertices.readLine());
  return vertices.finish();
}

async function readHeader(rows: RowReader): Promise<Header> {
  await rows.skipBlankLines();
  if (!(await rows.next())) rows.fail("the file ends before its METIS header");
  const meaning = "a METIS header (vertices, edges, and perhaps fmt and ncon)";
  const [vertexCount, edgeCount, format = 0, constraints = 0] = headerCounts(rows, 2, 4, meaning);
  requireWithinLimits(rows, vertexCount, 2 * edgeCount);
  if (!/^[01]{1,3}$/.test(`${format}`))
    rows.fail(`fmt is ${format}, but it takes up to three digits, each 0 or 1`);
  const [sizes, vertexWeights, edgeWeights] = [...`${format}`.padStart(3, "0")].map(Number);
  if (constraints > 0 && !vertexWeights) rows.fail(`ncon is ${constraints}, but fmt gives no vertex weights`);
  const weightsPerVertex = vertexWeights && Math.max(constraints, 1);
  return {
    line: rows.lines.line,
    vertexCount,
    edgeCount,
    weightsPerVertex,
    firstNeighborField: sizes + weightsPerVertex,
    fieldsPerNeighbor: 1 + edgeWeights,
  };
}

class VertexLines {
  private vertex = 0;
  private neighborCount = 0;
  private loopCount = 0;
  private readonly pairs: PairList;
  private readonly vertexWeights?: NumberList<Float64Array>;
  /** For each vertex, a checksum of the earlier vertices that list it. Its own line must cancel that. */
  private readonly unanswered: Int32Array;

  constructor(
    private readonly rows: RowReader,
    private readonly header: Header,
    ignoreWeights: boolean,
  ) {
    this.pairs = new PairList(header.fieldsPerNeighbor > 1 && !ignoreWeights, 2 * header.edgeCount);
    if (header.weightsPerVertex > 0 && !ignoreWeights) this.vertexWeights = new NumberList(Float64Array);
    this.unanswered = new Int32Array(header.vertexCount);
  }

  readLine(): void {
    const { rows } = this;
    const { vertexCount, firstNeighborField, fieldsPerNeighbor, weightsPerVertex } = this.header;
    if (this.vertex === vertexCount) {
      if (rows.fieldCount > 0)
        rows.fail(`there are more lines than the ${vertexCount} vertices in the header`);
      return;
    }
    if (
      rows.fieldCount < firstNeighborField ||
      (rows.fieldCount - firstNeighborField) % fieldsPerNeighbor !== 0
    ) {
      rows.fail(`vertex ${this.vertex + 1} lacks a size or weight that the header's fmt calls for`);
    }
    this.vertexWeights?.push(checkedWeight(rows, firstNeighborField - weightsPerVertex));
    this.readNeighbors();
    this.vertex++;
  }

  finish(): Listing {
    const { rows, pairs, vertexWeights } = this;
    const { line, vertexCount, edgeCount, weightsPerVertex } = this.header;
    // The blank line of an isolated last vertex vanishes with the file's last line end.
    const lacksOnlyBlankLine =
      this.vertex === vertexCount - 1 && !weightsPerVertex && !this.unanswered[this.vertex];
    if (this.vertex < vertexCount && !lacksOnlyBlankLine) {
      rows.fail(`the file ends after ${this.vertex} of its ${vertexCount} vertices, so it was cut short`);
    }
    const listed = this.neighborCount / 2;
    if (edgeCount < listed || edgeCount > listed + this.loopCount) {
      rows.fail(`the header declares ${edgeCount} edges, but the file lists ${listed}`, line);
    }
    return {
      edges: { ...pairs.toEdges(vertexCount), vertexWeights: vertexWeights?.view() },
      weightsPerVertex: vertexWeights && weightsPerVertex,
      isMirrored: pairs.isWeighted,
    };
  }

  private readNeighbors(): void {
    const { rows, pairs, vertex, unanswered } = this;
    const { vertexCount, firstNeighborField, fieldsPerNeighbor } = this.header;
    for (let field = firstNeighborField; field < rows.fieldCount; field += fieldsPerNeighbor) {
      const neighbor = numberedVertex(rows, field, vertexCount);
      if (neighbor > vertex) unanswered[neighbor] += fingerprint(vertex);
      else if (neighbor < vertex) unanswered[vertex] -= fingerprint(neighbor);
      if (neighbor === vertex) this.loopCount++;
      else this.neighborCount++;
      if (pairs.isWeighted) pairs.add(vertex, neighbor, checkedWeight(rows, field + 1));
      else if (neighbor >= vertex) pairs.add(vertex, neighbor, 1);
    }
    if (unanswered[vertex] !== 0) this.failOnOneSidedEdge();
    requireWithinLimits(rows, vertexCount, pairs.length);
  }

  private failOnOneSidedEdge(): never {
    const { rows, pairs, vertex } = this;
    const { vertexCount, firstNeighborField, fieldsPerNeighbor } = this.header;
    const surplus = new Int32Array(vertexCount);
    for (let field = firstNeighborField; field < rows.fieldCount; field += fieldsPerNeighbor) {
      surplus[numberedVertex(rows, field, vertexCount)]++;
    }
    for (let pair = 0; pair < pairs.length; pair++) {
      if (pairs.targets.values[pair] === vertex) surplus[pairs.sources.values[pair]]--;
    }
    const other = surplus.findIndex((count) => count !== 0);
    const [from, to] = surplus[other] > 0 ? [vertex + 1, other + 1] : [other + 1, vertex + 1];
    return rows.fail(
      `vertex ${from} lists ${to}, but ${to} does not list ${from} in return; METIS needs both, and a blank line counts as a vertex`,
    );
  }
}

/** Well mixed, and never 0. */
function fingerprint(vertex: number): number {
  const mixed = Math.imul(vertex + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
}
