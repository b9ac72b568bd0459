import type { Side } from '../core/node-table.js';

/** Scores travel and are stored as whole millionths. */
export const SCORE_UNIT = 1_000_000;

/** The lists of some nodes of one side. Nodes are named by their rows in their side's `NodeTable`. */
export interface ListChunk {
  readonly side: Side;
  readonly owners: Int32Array;
  /** The list of `owners[i]` is entries `offsets[i]` up to `offsets[i + 1]`, best first. */
  readonly offsets: Int32Array;
  readonly partners: Int32Array;
  /** In millionths. */
  readonly scores: Int32Array;
  /**
   * For each owner, the order key of its last entry, past which nothing is known; `Infinity` where the list holds every
   * eligible partner. Finite keys are whole numbers below 2^50, and depend on ids and scores alone, not on rows.
   */
  readonly floors: Float64Array;
}

/** The first `limit` entries of each list. What lies past them is then unknown, whatever `floors` says. */
export function cutLists(chunk: ListChunk, limit: number): ListChunk {
  const offsets = new Int32Array(chunk.offsets.length);
  const [partners, scores] = [new Int32Array(chunk.partners.length), new Int32Array(chunk.scores.length)];
  for (let list = 0; list < chunk.owners.length; list++) {
    const start = chunk.offsets[list];
    const end = Math.min(chunk.offsets[list + 1], start + limit);
    partners.set(chunk.partners.subarray(start, end), offsets[list]);
    scores.set(chunk.scores.subarray(start, end), offsets[list]);
    offsets[list + 1] = offsets[list] + end - start;
  }
  const entries = offsets[chunk.owners.length];
  return { ...chunk, offsets, partners: partners.slice(0, entries), scores: scores.slice(0, entries) };
}
