import { Region } from '../bounds/kernel.js';
import type { TileRows } from '../bounds/packed-rows.js';
import type { TileFormat } from '../bounds/tile-format.js';
import type { Route } from '../route.js';
import type { Run } from './partner-order.js';

/** Tiles are kept up to this size. The rest are laid out anew for each batch. */
export const KEPT_TILE_BYTES = 96 * 2 ** 20;
const OWNERS_PER_CACHED_BATCH = 4096;

/** The route of exact search: a tile at a time, so that it stays in the cache while many owners scan it. */
export class EveryTile implements Route {
  readonly isExhaustive = true;
  readonly batchSize: number;
  private readonly tiles: { contents: TileRows; byteCount: number; sampled: number; address?: number }[];
  private readonly passing: Region;
  private readonly mostKeptBytes: number;
  private keptBytes = 0;

  constructor(
    private readonly format: TileFormat,
    runs: readonly Run[],
    { isScannedOnce = false } = {},
  ) {
    // Fresh memory costs more than laying a tile out in it.
    this.mostKeptBytes = isScannedOnce ? 0 : KEPT_TILE_BYTES;
    const { partners, tileRows, rowLimit } = format;
    const tileOf = new Int16Array(rowLimit);
    const sampled: number[] = [];
    let next = 0;
    for (const { size, isShuffled } of runs) {
      for (let shown = 0; shown < size;) {
        const end = Math.min(size, shown + tileRows);
        for (; shown < end; shown++) tileOf[partners[next++]] = sampled.length;
        sampled.push(isShuffled ? shown / size : 1);
      }
    }
    this.tiles = format
      .deal(tileOf, new Uint8Array(sampled.length).fill(1))
      .map(([contents], tile) => ({ contents, byteCount: format.byteCount(contents), sampled: sampled[tile] }));
    const allFit = this.tiles.reduce((bytes, tile) => bytes + tile.byteCount, 0) <= KEPT_TILE_BYTES;
    this.batchSize = allFit ? OWNERS_PER_CACHED_BATCH : Infinity;
    this.passing = new Region(format.kernel);
  }

  forEachTile(leaders: readonly number[], visit: (tile: number, visitors: Int32Array) => void): void {
    const everyone = Int32Array.from(leaders.keys());
    for (const tile of this.eachTile()) visit(tile, everyone);
  }

  /** Lays out one tile after another, and gives its address. */
  *eachTile(): Generator<number> {
    const { kernel } = this.format;
    for (const tile of this.tiles) {
      let { address } = tile;
      if (address === undefined) {
        const isKept = this.keptBytes + tile.byteCount <= this.mostKeptBytes;
        address = isKept ? kernel.allocate(tile.byteCount) : this.passing.take(tile.byteCount);
        this.format.write(address, tile.contents);
        if (isKept) [tile.address, this.keptBytes] = [address, this.keptBytes + tile.byteCount];
      }
      kernel.exports.setSampled(tile.sampled);
      yield address;
    }
  }
}
