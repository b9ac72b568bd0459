import { Region } from '../bounds/kernel.js';
import type { TileFormat } from '../bounds/tile-format.js';
import type { Route } from '../route.js';
import { sortRows } from '../sort-rows.js';
import type { LshTable } from './tables.js';

/** The route of LSH: in each table, an owner visits the one bucket into which it hashes. */
export class ChosenTiles implements Route {
  readonly isExhaustive = false;
  readonly batchSize = Infinity;
  private readonly region: Region;

  constructor(
    private readonly format: TileFormat,
    private readonly tables: readonly LshTable[],
  ) {
    this.region = new Region(format.kernel);
  }

  forEachTile(leaders: readonly number[], visit: (tile: number, visitors: Int32Array) => void): void {
    const { format } = this;
    const everyone = Int32Array.from(leaders.keys());
    const bucketOf = new Int32Array(leaders.length);
    for (const { buckets, ownerBuckets, partnerBuckets } of this.tables) {
      const isWanted = new Uint8Array(buckets);
      for (let i = 0; i < leaders.length; i++) isWanted[(bucketOf[i] = ownerBuckets[leaders[i]])] = 1;
      const tiles = format.deal(partnerBuckets, isWanted);
      const visitors = sortRows(everyone, bucketOf);
      for (let from = 0, to = 0; from < visitors.length; from = to) {
        const bucket = bucketOf[visitors[from]];
        while (to < visitors.length && bucketOf[visitors[to]] === bucket) to++;
        for (const contents of tiles[bucket]) {
          const address = this.region.take(format.byteCount(contents));
          format.write(address, contents);
          visit(address, visitors.subarray(from, to));
        }
      }
    }
  }
}
