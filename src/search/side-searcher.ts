import { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { ListChunk } from '../tables/list-chunk.js';
import { Kernel } from './bounds/kernel.js';
import { QueryWriter } from './bounds/query-writer.js';
import { EveryTile } from './exact/every-tile.js';
import { inRuleOrder } from './exact/partner-order.js';
import { ListFinder, type SideWork } from './list-finder.js';
import { ChosenTiles } from './lsh/chosen-tiles.js';
import type { LshTables } from './lsh/tables.js';

/** One thread's search of one side. It sets itself up on first use, and keeps that for later chunks. */
export class SideSearcher {
  private exactFinder: ListFinder | undefined;
  private lshFinder: ListFinder | undefined;

  constructor(readonly work: SideWork) {}

  /** Exact lists; or, given tables, the best within their tiles. The tables must be the same in every call. */
  lists(owners: Int32Array, lsh?: LshTables): ListChunk {
    const { view, depth } = this.work;
    const chunk = new ChunkBuilder(view.side, owners.length, Math.min(depth, view.livePartners.length));
    let indexes = [...owners.keys()];
    if (lsh) {
      (this.lshFinder ??= this.findsByLsh(lsh)).find(owners, indexes, chunk);
      indexes = indexes.filter((index) => chunk.lengthAt(index) < lsh.topK);
    }
    if (indexes.length > 0) (this.exactFinder ??= this.findsExactly()).find(owners, indexes, chunk);
    return chunk.finish(owners);
  }

  private findsExactly(): ListFinder {
    const { view, partnerTwins } = this.work;
    const kernel = new Kernel();
    const writer = new QueryWriter(view, inRuleOrder(view, partnerTwins.leaders));
    return new ListFinder(this.work, kernel, writer, new EveryTile(kernel, writer.format));
  }

  private findsByLsh(lsh: LshTables): ListFinder {
    const { view, partnerTwins } = this.work;
    const kernel = new Kernel();
    kernel.exports.expectRepeats(kernel.allocate(view.partnerHashes.length / 2 / 8 + 1));
    const writer = new QueryWriter(view, partnerTwins.leaders, lsh.tileRows);
    return new ListFinder(this.work, kernel, writer, new ChosenTiles(kernel, writer.format, lsh));
  }
}
