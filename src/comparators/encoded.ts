import type { Cell } from '../core/cell.js';
import type { NamedTally } from '../values/tally.js';

// A column's values for one side, by row, in the three shapes that comparators and rules work on.
// All arrays lie in shared memory, so threads read them without a copy.

export const MISSING_CODE = -1;

export interface Codes {
  readonly shape: 'code';
  readonly codes: Int32Array;
  /** A hash of each code's text. Unlike the code, it does not depend on row order. */
  readonly hashes: Int32Array;
}

export interface Sets {
  readonly shape: 'set';
  /** Row r holds `items[spans[2r]]` up to `items[spans[2r + 1]]`. An empty set is missing. */
  readonly spans: Int32Array;
  readonly items: Int32Array;
  /** One for each of `items`, or empty where items have no weights. */
  readonly weights: Float64Array;
  readonly hashes: Int32Array;
}

export interface Points {
  readonly shape: 'point';
  readonly width: number;
  /** Row r starts at `r × width`. A missing point starts with NaN. */
  readonly coordinates: Float64Array;
  /** For wide points, how often each row has been written. It tells which of a search's kept sketches are stale. */
  readonly writes?: Int32Array;
}

export type Values = Codes | Sets | Points;

export function isMissing(values: Values, row: number): boolean {
  if (values.shape === 'code') return values.codes[row] === MISSING_CODE;
  if (values.shape === 'set') return values.spans[2 * row] === values.spans[2 * row + 1];
  return Number.isNaN(values.coordinates[row * values.width]);
}

/** Numbers are cheaper than strings where a comparator can make them. */
export type Item = string | number;

/** A value; `null` where the cells hold none; `undefined` where they cannot be read, which is reported. */
type Read<T> = (cells: readonly Cell[]) => T | null | undefined;

/** How one node's cells become a value. `read` gets `''` for a blank cell, and is not called when all are blank. */
export type Reading = {
  readonly noun: string;
  /**
   * For cells that are written to a stored group. Where they settle a spelling that was open, it gives the reading that
   * a new fit will have. Throws where they are ambiguous, or contradict the fit.
   */
  adapt?(cells: NamedTally): Reading | undefined;
} & (
  | { readonly shape: 'code'; readonly read: Read<string> }
  | { readonly shape: 'set'; readonly read: Read<{ items: readonly Item[]; weights?: readonly number[] }> }
  | {
      readonly shape: 'point';
      readonly width: number;
      /** A vector's result is good only until the next call. */
      readonly read: Read<readonly number[]>;
      /** Set for a wish: the point of one that cannot be read, which must accept nobody. */
      readonly unreadableWish?: readonly number[];
    }
);
