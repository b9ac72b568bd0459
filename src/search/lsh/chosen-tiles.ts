import { Region } from '../bounds/kernel.js';
import type { TileFormat } from '../bounds/tile-format.js';
import type { Route } from '../route.js';
import { sortRows } from '../sort-rows.js';
import { type LshTables, tileStarts } from './tables.js';

/** The route of LSH: in each table, an owner visits the one tile into which it sorts. */
export class ChosenTiles implements Route {
  readonly isExhaustive = false;
  readonly batchSize = Infinity;
  private readonly region: Region;

  constructor(
    private readonly format: TileFormat,
    private readonly lsh: LshTables,
  ) {
    this.region = new Region(format.kernel);
  }

  travel(leaders: readonly number[], visit: (tile: number, visitors: Int32Array) => void): void {
    const starts = tileStarts(this.format.partners.length, this.lsh.tileRows);
    const everyone = Int32Array.from(leaders.keys());
    for (const { order, tileOf } of this.lsh.tables) {
      const visitors = sortRows(
        everyone,
        everyone.map((index) => tileOf[leaders[index]]),
      );
      for (let from = 0, to = 0; from < visitors.length; from = to) {
        const tile = tileOf[leaders[visitors[from]]];
        while (to < visitors.length && tileOf[leaders[visitors[to]]] === tile) to++;
        const rows = order.subarray(starts[tile], starts[tile + 1]);
        const address = this.region.take(this.format.byteCount(rows));
        this.format.write(address, rows);
        visit(address, visitors.subarray(from, to));
      }
    }
  }
}
