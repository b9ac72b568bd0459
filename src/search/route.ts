/** Which tiles each owner visits. A list is the exact best of the partners in them. */
export interface Route {
  /** Whether every owner meets every partner. */
  readonly isExhaustive: boolean;
  /** How many owners to take at once: more spread the cost of laying out a tile, and fewer stay in the cache. */
  readonly batchSize: number;
  /** Calls `visit` for each tile, with the indexes of the owners that visit it. Owners are named by their twins' leaders. */
  forEachTile(leaders: readonly number[], visit: (tile: number, visitors: Int32Array) => void): void;
}
