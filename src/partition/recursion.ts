/** A run of the base graph's vertices, and its halves once it has been bisected. */
export interface Piece {
  readonly begin: number;
  readonly end: number;
  readonly weight: number;
  halves?: Halves;
}

export type Halves = readonly [Piece, Piece];

export interface BisectionRequest {
  readonly piece: Piece;
  /** How many parts each half is to become. */
  readonly shares: readonly [number, number];
}

/** Bisects disjoint pieces, given in rising order, all at once. `partCount` is the number of parts so far. */
export type Bisector = (requests: readonly BisectionRequest[], partCount: number) => Promise<Halves[]>;

/** Gives floor(k / 2) of a piece's k parts to its first half and the rest to its second, a level at a time. */
export async function divideEvenly(root: Piece, parts: number, bisect: Bisector): Promise<void> {
  const requestsFor = (piece: Piece, count: number): BisectionRequest[] =>
    count > 1 ? [{ piece, shares: [Math.floor(count / 2), Math.ceil(count / 2)] }] : [];
  let partCount = 1;
  for (let level = requestsFor(root, parts); level.length > 0; ) {
    const results = await bisect(level, partCount);
    partCount += level.length;
    level = level.flatMap(({ piece, shares }, index) => {
      piece.halves = results[index];
      return piece.halves.flatMap((half, side) => requestsFor(half, shares[side]));
    });
  }
}

/**
 * Divides the heaviest piece until there are enough. Pieces whose turn is likely to come soon are bisected
 * along with it; a piece's halves depend on nothing else, so that changes only the speed.
 */
export async function divideLargestFirst(root: Piece, parts: number, bisect: Bisector): Promise<void> {
  const waiting = [root];
  const prepared = new Map<Piece, Halves>();
  for (let partCount = 1; partCount < parts; partCount++) {
    const largest = waiting[waiting.length - 1];
    if (!prepared.has(largest)) {
      const batch = waiting
        .slice(partCount - parts)
        .filter((piece) => piece.weight >= largest.weight / 2 && !prepared.has(piece))
        .sort((a, b) => a.begin - b.begin);
      const results = await bisect(
        batch.map((piece) => ({ piece, shares: [1, 1] })),
        partCount,
      );
      for (const [index, piece] of batch.entries()) prepared.set(piece, results[index]);
    }
    waiting.pop();
    largest.halves = prepared.get(largest);
    for (const half of largest.halves ?? []) if (half.end - half.begin > 1) insertByWeight(waiting, half);
  }
}

/** Keeps the heaviest last. Of equals, the oldest is nearest the end. */
function insertByWeight(pieces: Piece[], piece: Piece): void {
  let [low, high] = [0, pieces.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (pieces[middle].weight < piece.weight) low = middle + 1;
    else high = middle;
  }
  pieces.splice(low, 0, piece);
}
