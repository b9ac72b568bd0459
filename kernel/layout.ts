// The memory that the kernel and its caller share. src/search/bounds/kernel.ts reads these numbers from the module.
//
// A tile holds up to MAX_ROWS partners as planes: two bits, a byte or a 16-bit word for each row.
// A query is a header and a program: a run of steps, each of 32-bit words, the first of which names its pass.

export const MAX_ROWS: u32 = 4096;
/** The most rows that a pass handles in one turn of its loop: eight vectors of half bytes, kept in registers. */
export const BLOCK_ROWS: u32 = 256;

// Scratch planes. The odd gaps keep them from competing for the same cache sets.
export const LEVELS: u32 = 1024;
export const KEPT: u32 = LEVELS + MAX_ROWS + 192;
/** Three planes of half bytes. */
export const TALLIES: u32 = KEPT + MAX_ROWS + 192;
export const TALLY_BYTES: u32 = MAX_ROWS / 2 + 64;
export const COUNTS: u32 = TALLIES + 3 * TALLY_BYTES;
export const ALL_ONES: u32 = COUNTS + MAX_ROWS + 192;
/** A float for each row; all zero between passes. */
export const SUMS: u32 = ALL_ONES + MAX_ROWS + 192;
/** A bit for each row whose whole vectors have been multiplied. */
export const REFINED: u32 = SUMS + 4 * MAX_ROWS + 192;
/** The levels before a field that gives blanks a similarity of their own. */
export const SAVED_LEVELS: u32 = REFINED + MAX_ROWS / 8 + 192;
/** A byte for each strip that is left, which is its number. */
export const STRIPS: u32 = SAVED_LEVELS + MAX_ROWS + 192;
/** For each byte, eight more: the places of its set bits. */
export const PLACES_OF_BITS: u32 = STRIPS + MAX_ROWS / 8;
/** Masks, which V8 keeps in a register only if they are loaded: it builds a literal one anew at each use. */
export const LOW_HALVES: u32 = PLACES_OF_BITS + 2048;
export const LOW_PAIRS: u32 = LOW_HALVES + 16;
export const HISTOGRAM: u32 = LOW_HALVES + 64;
export const SCRATCH_END: u32 = HISTOGRAM + 1024;

// A query's header, in bytes.
/** Only rows whose level reaches this are collected. */
export const QUERY_CUT: u32 = 0;
export const QUERY_COUNT: u32 = 4;
/** How many of the best candidates to keep, or 0 to keep all. */
export const QUERY_TARGET: u32 = 8;
/** Where its candidates are: words of `member << 8 | level`. */
export const QUERY_CANDIDATES: u32 = 12;
/** The count at which they are next thinned out; 0 until the first cut is found. */
export const QUERY_LIMIT: u32 = 16;
export const QUERY_PROGRAM: u32 = 20;

// A tile's header, in bytes. Steps name its other parts by their offsets.
/** Without the padding, which fills the last block. */
export const TILE_ROWS: u32 = 0;
/** The offset of a plane that is 255 for real rows and 0 for padding. */
export const TILE_PRESENT: u32 = 4;
/** The offset of a word for each row, which names it to the caller. */
export const TILE_MEMBERS: u32 = 8;
/** The offset of a half word for each run of rows in which no tally step changes its table: the row at which it ends. */
export const TILE_RUNS: u32 = 12;

export const STEP_END: u32 = 0;
export const STEP_RANGE: u32 = 1;
export const STEP_SHARES: u32 = 2;
export const STEP_EQUAL: u32 = 3;
export const STEP_NEAR: u32 = 4;
export const STEP_NEAR_AXES: u32 = 5;
export const STEP_TALLY: u32 = 6;
export const STEP_OVERLAP: u32 = 7;
export const STEP_SPARSE: u32 = 8;
export const STEP_DENSE: u32 = 9;
export const STEP_FLOORS: u32 = 10;
export const STEP_AT_LEAST: u32 = 11;
export const STEP_SAVE_LEVELS: u32 = 12;
export const STEP_BLANKS: u32 = 13;
export const STEP_ANY: u32 = 14;
export const STEP_REFINE: u32 = 15;
export const STEP_PRUNE: u32 = 16;
export const STEP_QUOTIENT: u32 = 17;
