import type { IdPair } from './node-table.js';

/** Pairs of ids as they were written, before they are compared with the nodes. */
export interface GivenPairs {
  /** What messages call their file. Absent for pairs in memory. */
  file?: string;
  pairs: IdPair[];
  /** The names of the two columns, if the file is known to have them. */
  header?: IdPair;
  /** Otherwise its first row, which may be a header or a pair, and is not in `pairs`. */
  firstRow?: IdPair;
  /** The lines of a file that these stand on: that of `firstRow`, if there is one, and then those of `pairs`. */
  lines?: number[];
}
