// The memory of an instance that scores. A batch is up to MAX_ROWS partners of one owner.
//
// A partner's record holds its values side by side. It starts with the two hashes of its id.
import { MAX_ROWS, SCRATCH_END } from './layout';

export const BATCH_ROWS: u32 = SCRATCH_END;
/** A double for each: its score so far, in millionths. */
export const BATCH_SUMS: u32 = BATCH_ROWS + 4 * MAX_ROWS + 832;
export const BATCH_SCORES: u32 = BATCH_SUMS + 8 * MAX_ROWS + 1664;
/** The places in the batch of the sums that are too close to a half to round. */
export const BATCH_DOUBTS: u32 = BATCH_SCORES + 4 * MAX_ROWS + 832;
/** A list in order: first as 64-bit keys, then as rows and scores. */
export const LIST_KEYS: u32 = BATCH_DOUBTS + 4 * MAX_ROWS + 832;
export const SPARE_KEYS: u32 = LIST_KEYS + 8 * MAX_ROWS + 1088;
export const BUCKETS: u32 = SPARE_KEYS + 8 * MAX_ROWS + 1088;
export const LIST_ROWS: u32 = BUCKETS + 8 * MAX_ROWS + 1088;
export const LIST_SCORES: u32 = LIST_ROWS + 4 * MAX_ROWS + 576;
export const BATCH_END: u32 = LIST_SCORES + 4 * MAX_ROWS;
