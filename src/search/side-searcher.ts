import { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { ListChunk } from '../lists/chunk.js';
import { QueryWriter } from './bounds/query-writer.js';
import { EveryTile } from './exact/every-tile.js';
import { orderPartners } from './exact/partner-order.js';
import { ListFinder, type SideInput } from './list-finder.js';
import { ChosenTiles } from './lsh/chosen-tiles.js';
import type { LshTables } from './lsh/tables.js';
import { likenessOf } from './exact/owner-order.js';
import { Shortlist } from './shortlist.js';
import { sortRows } from './sort-rows.js';
import { FIRST_BATCH } from './tuning.js';

/** One thread's search of one side. It sets itself up on first use, and keeps that for later chunks. */
export class SideSearcher {
  private exactFinder: ListFinder | undefined;
  private lshFinder: ListFinder | undefined;
  private readonly shortlist: Shortlist;
  private readonly likeness: (owner: number) => number;

  constructor(readonly input: SideInput) {
    this.shortlist = new Shortlist(input.view, input.partnerTwins);
    this.likeness = likenessOf(input.view);
  }

  /** Exact lists; or, given tables, the best within their buckets. The tables must be the same in every call. */
  lists(owners: Int32Array, lsh?: LshTables): ListChunk {
    const { view, depth } = this.input;
    const chunk = new ChunkBuilder(view.side, owners.length, Math.min(depth, view.livePartners.length));
    // The first batch is learnt from, so it stays a fair sample.
    const keys = owners.map((owner, index) => (index < FIRST_BATCH ? 0 : this.likeness(owner)));
    let indexes = sortRows(Int32Array.from(owners.keys()), keys);
    if (lsh) {
      (this.lshFinder ??= this.findsByLsh(lsh)).find(owners, indexes, chunk);
      indexes = indexes.filter((index) => chunk.lengthAt(index) < lsh.topK);
    }
    if (indexes.length > 0) (this.exactFinder ??= this.findsExactly()).find(owners, indexes, chunk);
    return chunk.finish(owners);
  }

  private findsExactly(): ListFinder {
    const { view, partnerTwins } = this.input;
    const { rows, runs } = orderPartners(view, partnerTwins.leaders);
    const writer = new QueryWriter(view, rows);
    return new ListFinder(this.input, this.shortlist, writer, new EveryTile(writer.format, runs));
  }

  private findsByLsh(lsh: LshTables): ListFinder {
    const { view, partnerTwins } = this.input;
    const writer = new QueryWriter(view, partnerTwins.leaders, { tileRows: 1.25 * lsh.bucketRows });
    const { kernel } = writer.format;
    kernel.exports.expectRepeats(kernel.allocate(view.partnerHashes.length / 2 / 8 + 1));
    return new ListFinder(this.input, this.shortlist, writer, new ChosenTiles(writer.format, lsh.tables));
  }
}
