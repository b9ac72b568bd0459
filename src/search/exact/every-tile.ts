import { Region } from '../bounds/kernel.js';
import type { TileRows } from '../bounds/packed-rows.js';
import type { TileFormat } from '../bounds/tile-format.js';
import type { Route } from '../route.js';

/** Tiles are kept up to this size. The rest are laid out anew for each batch. */
export const KEPT_TILE_BYTES = 96 * 2 ** 20;
const OWNERS_PER_CACHED_BATCH = 2048;

/** The route of exact search: a tile at a time, so that it stays in the cache while many owners scan it. */
export class EveryTile implements Route {
  readonly isExhaustive = true;
  readonly batchSize: number;
  private readonly tiles: { contents: TileRows; byteCount: number; address?: number }[];
  private readonly passing: Region;
  private keptBytes = 0;

  /** Where the partners are shuffled, the first tiles foretell how high a list's cut will end up. */
  constructor(
    private readonly format: TileFormat,
    private readonly isShuffled = false,
  ) {
    const { partners, tileRows, rowLimit } = format;
    const tileOf = new Int16Array(rowLimit);
    for (let i = 0; i < partners.length; i++) tileOf[partners[i]] = i / tileRows;
    this.tiles = format
      .deal(tileOf, new Uint8Array(Math.ceil(partners.length / tileRows)).fill(1))
      .map(([contents]) => ({ contents, byteCount: format.byteCount(contents) }));
    const allFit = this.tiles.reduce((bytes, tile) => bytes + tile.byteCount, 0) <= KEPT_TILE_BYTES;
    this.batchSize = allFit ? OWNERS_PER_CACHED_BATCH : Infinity;
    this.passing = new Region(format.kernel);
  }

  travel(leaders: readonly number[], visit: (tile: number, visitors: Int32Array) => void): void {
    const { kernel, partners } = this.format;
    const everyone = Int32Array.from(leaders.keys());
    let shown = 0;
    for (const tile of this.tiles) {
      let { address } = tile;
      if (address === undefined) {
        const isKept = this.keptBytes + tile.byteCount <= KEPT_TILE_BYTES;
        address = isKept ? kernel.allocate(tile.byteCount) : this.passing.take(tile.byteCount);
        this.format.write(address, tile.contents);
        if (isKept) [tile.address, this.keptBytes] = [address, this.keptBytes + tile.byteCount];
      }
      shown += tile.contents.rows.length;
      if (this.isShuffled) kernel.exports.setSampled(shown / partners.length);
      visit(address, everyone);
    }
  }
}
