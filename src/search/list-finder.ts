import { barredCount, BestList } from '../scoring/best-list.js';
import type { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { PartnerRecords } from '../scoring/partner-records.js';
import type { Scorer } from '../scoring/scorer.js';
import type { SideView } from '../snapshot/side-view.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { levelOf, zoomFor } from './bounds/program.js';
import { Queries } from './bounds/queries.js';
import type { QueryWriter } from './bounds/query-writer.js';
import { TieWalk } from './exact/tie-walk.js';
import type { Route } from './route.js';
import { Shortlist } from './shortlist.js';
import { Tuning } from './tuning.js';
import { TwinOffers } from './twin-offers.js';
import { leaderOf, type Twins } from './twins.js';

export const BATCH_BYTES = 256 * 2 ** 20;

/** All that a thread needs to find one side's lists. */
export interface SideWork {
  readonly view: SideView;
  readonly ownerTwins: Twins;
  readonly partnerTwins: Twins;
  readonly depth: number;
  /** Without them, each thread lays out its own. */
  readonly records?: PartnerRecords;
}

/** Where a list goes: `index` is its place in the chunk. */
interface Order {
  owner: number;
  index: number;
}

/** Twins share a query. */
interface Family {
  leader: number;
  orders: Order[];
  /** The list's depth, and as many more as it may refuse. */
  wanted: number;
}

/** A list that the first pass began, and the zoom at which to finish it. */
interface Unproven {
  index: number;
  list: BestList;
  zoom: number;
}

/**
 * Finds lists in two passes over a route. The first keeps the rows with the best bounds, and scores only those: that
 * proves most lists. The second scores every row that could still get into one of the rest.
 */
export class ListFinder {
  private readonly twins: TwinOffers;
  private readonly shortlist: Shortlist;
  private readonly tieWalk: TieWalk | undefined;
  private readonly queries: Queries;
  private list: BestList;
  private readonly tuning = new Tuning();

  constructor(
    private readonly work: SideWork,
    private readonly scorer: Scorer,
    private readonly writer: QueryWriter,
    private readonly route: Route,
  ) {
    const { view, partnerTwins, depth } = work;
    this.twins = new TwinOffers(partnerTwins, view.partnerHashes);
    this.shortlist = new Shortlist(this.scorer, this.twins, view.leastScore);
    this.tieWalk = route.isExhaustive ? new TieWalk(view, this.scorer) : undefined;
    this.queries = new Queries(writer.format.kernel);
    this.list = new BestList(view, depth);
  }

  /** Sets the lists of `owners[index]`, for the given indexes. */
  find(owners: Int32Array, indexes: Iterable<number>, chunk: ChunkBuilder): void {
    const { tuning } = this;
    const families = this.familiesOf(owners, indexes, chunk);
    for (let next = 0; next < families.length; tuning.endBatch()) {
      const batch = this.addQueries(families.slice(next, next + Math.min(this.route.batchSize, tuning.batchSize)));
      const unproven = this.firstPass(batch, chunk);
      if (unproven.length > 0) this.secondPass(unproven, chunk);
      next += batch.length;
    }
  }

  /** Returns those that fit in one batch. */
  private addQueries(families: readonly Family[]): Family[] {
    const { queries, tuning, writer } = this;
    const { view, partnerTwins } = this.work;
    queries.clear();
    let added = 0;
    for (; added < families.length && queries.byteCount < BATCH_BYTES; added++) {
      const { leader, wanted } = families[added];
      const target = Math.min(tuning.targetFor(wanted), partnerTwins.leaders.length + 1);
      queries.add(target, view.leastScore, (program) => writer.write(program, leader, tuning.zoom));
    }
    return families.slice(0, added);
  }

  private familiesOf(owners: Int32Array, indexes: Iterable<number>, chunk: ChunkBuilder): Family[] {
    const { view, ownerTwins, partnerTwins, depth } = this.work;
    const isOneTie = view.fields.length === 0 && partnerTwins.leaders.length > 4 * depth;
    const families = new Map<number, Family>();
    for (const index of indexes) {
      const owner = owners[index];
      if (isOneTie && this.tieWalk?.finish(this.list.start(owner), SCORE_UNIT)) {
        chunk.set(index, this.list);
        continue;
      }
      const leader = leaderOf(ownerTwins, owner);
      let family = families.get(leader);
      if (!family) families.set(leader, (family = { leader, orders: [], wanted: 0 }));
      family.orders.push({ owner, index });
      family.wanted = Math.max(family.wanted, depth + Number(view.symmetric) + barredCount(view, owner));
    }
    return [...families.values()];
  }

  private firstPass(families: readonly Family[], chunk: ChunkBuilder): Unproven[] {
    const { queries, shortlist, twins } = this;
    queries.load();
    this.route.travel(
      families.map((family) => family.leader),
      (tile, visitors) => queries.scanAll(visitors, tile),
    );

    const unproven: Unproven[] = [];
    families.forEach(({ leader, orders, wanted }, query) => {
      const scale = queries.scales[query];
      shortlist.fill(leader, queries.ranked(query), scale, wanted);
      const { rows, scores, length, neededLevel } = shortlist;
      let zoom = 0;
      for (const { owner, index } of orders) {
        const list = this.list.start(owner);
        twins.offerAll(list, rows, scores, length);
        const isProven = queries.isComplete(query, neededLevel) || this.finishesByWalking(list, query);
        if (isProven) chunk.set(index, list, this.route.isExhaustive);
        zoom = zoomFor(scale, list.leastScore);
        if (isProven) continue;
        unproven.push({ index, list, zoom });
        this.list = new BestList(this.work.view, list.depth);
      }
      // One level short is a crowded level, which more candidates would seldom hold.
      this.tuning.record(zoom, neededLevel > 0 && !queries.isComplete(query, neededLevel + 1));
    });
    return unproven;
  }

  /** Where scores come in steps, the candidates may hold everyone above the list's last score, though not all its ties. */
  private finishesByWalking(list: BestList, query: number): boolean {
    list.settle();
    const above = this.tieWalk?.scoreAbove(list.leastScore);
    if (above === undefined || list.length < list.depth) return false;
    const holdsAllAbove =
      above === Infinity || this.queries.isComplete(query, levelOf(this.queries.scales[query], above));
    return holdsAllAbove && this.tieWalk!.finish(list, list.leastScore);
  }

  private secondPass(unproven: readonly Unproven[], chunk: ChunkBuilder): void {
    const { queries, writer, scorer, twins } = this;
    queries.clear();
    for (const { list, zoom } of unproven) {
      queries.add(0, list.leastScore, (program) => writer.write(program, list.owner, zoom));
    }
    queries.load();
    this.route.travel(
      unproven.map(({ list }) => leaderOf(this.work.ownerTwins, list.owner)),
      (tile, visitors) => {
        for (const query of visitors) {
          const found = queries.drain(query, tile);
          if (!found) continue;
          const { list } = unproven[query];
          const count = scorer.scoreEligible(list.owner, found, found.length);
          twins.offerAll(list, found, scorer.scores, count);
          queries.raiseCut(query, list.leastScore);
        }
      },
    );
    for (const { index, list } of unproven) chunk.set(index, list, this.route.isExhaustive);
  }
}
