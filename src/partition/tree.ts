import type { Piece } from "./recursion.js";

/** A node holds the parts numbered from `firstPart` to `firstPart + partCount - 1`. A leaf is one part. */
export interface SplitTree {
  readonly firstPart: number;
  readonly partCount: number;
  readonly vertexCount: number;
  readonly children?: readonly [SplitTree, SplitTree];
}

/** Parents come before children, and first halves before second. A lopsided tree is too deep to recurse on. */
export function piecesInOrder(root: Piece): Piece[] {
  const pieces: Piece[] = [];
  const stack = [root];
  for (let piece = stack.pop(); piece; piece = stack.pop()) {
    pieces.push(piece);
    if (piece.halves) stack.push(piece.halves[1], piece.halves[0]);
  }
  return pieces;
}

/** `pieces` comes from `piecesInOrder`, and `vertexCounts` has an entry for each undivided one. */
export function splitTree(pieces: readonly Piece[], vertexCounts: Int32Array): SplitTree {
  const built: SplitTree[] = [];
  let firstPart = vertexCounts.length;
  for (const piece of pieces.toReversed()) {
    if (piece.halves) {
      const [second, first] = built.splice(-2);
      const partCount = first.partCount + second.partCount;
      const vertexCount = first.vertexCount + second.vertexCount;
      built.push({ firstPart, partCount, vertexCount, children: [first, second] });
    } else {
      firstPart--;
      built.push({ firstPart, partCount: 1, vertexCount: vertexCounts[firstPart] });
    }
  }
  return built[0];
}
