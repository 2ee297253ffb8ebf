export const MAX_VERTICES = 100_000_000;
/** Both directions of every listed edge must fit the 32-bit offsets. */
export const MAX_LISTED_EDGES = 1_000_000_000;
