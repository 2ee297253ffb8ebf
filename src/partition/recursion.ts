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
  const prepared = new Map<Piece, Halves>();
  let waiting = [root];
  for (let partCount = 1; partCount < parts; ) {
    waiting.sort((a, b) => b.weight - a.weight);
    const likely = waiting
      .slice(0, parts - partCount)
      .filter((piece) => piece.weight >= waiting[0].weight / 2);
    const batch = likely.filter((piece) => !prepared.has(piece)).sort((a, b) => a.begin - b.begin);
    const results = await bisect(
      batch.map((piece) => ({ piece, shares: [1, 1] })),
      partCount,
    );
    for (const [index, piece] of batch.entries()) prepared.set(piece, results[index]);

    let heaviestHalf = 0;
    for (const piece of likely) {
      if (piece.weight < heaviestHalf) break;
      piece.halves = prepared.get(piece);
      partCount++;
      for (const half of piece.halves?.filter(({ begin, end }) => end - begin > 1) ?? []) {
        waiting.push(half);
        heaviestHalf = Math.max(heaviestHalf, half.weight);
      }
    }
    waiting = waiting.filter((piece) => !piece.halves);
  }
}
