import { barredCount, BestList } from '../scoring/best-list.js';
import type { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { Scorer } from '../scoring/scorer.js';
import type { SideView } from '../snapshot/side-view.js';
import { SCORE_UNIT } from '../tables/list-chunk.js';
import { levelOf } from './bounds/program.js';
import { Queries } from './bounds/queries.js';
import type { QueryWriter } from './bounds/query-writer.js';
import { TieWalk } from './exact/tie-walk.js';
import type { Route } from './route.js';
import { Shortlist } from './shortlist.js';
import { TwinOffers } from './twin-offers.js';
import { leaderOf, type Twins } from './twins.js';

export const BATCH_BYTES = 256 * 2 ** 20;
const FIRST_SURPLUS = 1.5;
const MOST_SURPLUS = 12;

/** All that a thread needs to find one side's lists. */
export interface SideWork {
  readonly view: SideView;
  readonly ownerTwins: Twins;
  readonly partnerTwins: Twins;
  readonly depth: number;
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
  /** How many candidates to keep for each one wanted. It grows where bounds turn out loose. */
  private surplus = FIRST_SURPLUS;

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
    const families = this.familiesOf(owners, indexes, chunk);
    for (let next = 0; next < families.length;) {
      const batch: Family[] = [];
      this.queries.clear();
      while (next < families.length && batch.length < this.route.batchSize && this.queries.byteCount < BATCH_BYTES) {
        const { leader, wanted } = (batch[batch.length] = families[next++]);
        const target = Math.min(Math.ceil(this.surplus * wanted) + 32, this.work.partnerTwins.leaders.length + 1);
        this.queries.add(target, this.work.view.leastScore, (program) => this.writer.write(program, leader));
      }
      const unproven = this.firstPass(batch, chunk);
      if (unproven.length > batch.length / 4) this.surplus = Math.min(MOST_SURPLUS, 1.5 * this.surplus);
      if (unproven.length > 0) this.secondPass(unproven, chunk);
    }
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

  private firstPass(families: readonly Family[], chunk: ChunkBuilder): { index: number; list: BestList }[] {
    const { queries, shortlist, twins } = this;
    queries.load();
    this.route.travel(
      families.map((family) => family.leader),
      (tile, visitors) => {
        for (let i = 0; i < visitors.length; i++) queries.scan(visitors[i], tile);
      },
    );

    const unproven: { index: number; list: BestList }[] = [];
    families.forEach(({ leader, orders, wanted }, query) => {
      shortlist.fill(leader, queries.ranked(query), queries.scales[query], wanted);
      const { rows, scores, length } = shortlist;
      for (const { owner, index } of orders) {
        const list = this.list.start(owner);
        for (let i = 0; i < length; i++) twins.offer(list, rows[i], scores[i]);
        if (queries.isComplete(query, shortlist.neededLevel) || this.finishesByWalking(list, query)) {
          chunk.set(index, list, this.route.isExhaustive);
        } else {
          unproven.push({ index, list });
          this.list = new BestList(this.work.view, list.depth);
        }
      }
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

  private secondPass(unproven: readonly { index: number; list: BestList }[], chunk: ChunkBuilder): void {
    const { queries, writer, scorer, twins } = this;
    queries.clear();
    for (const { list } of unproven) {
      queries.add(0, list.leastScore, (program) =>
        writer.write(program, list.owner, writer.zoomFor(list.owner, list.leastScore)),
      );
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
          for (let i = 0; i < count; i++) twins.offer(list, found[i], scorer.scores[i]);
          queries.raiseCut(query, list.leastScore);
        }
      },
    );
    for (const { index, list } of unproven) chunk.set(index, list, this.route.isExhaustive);
  }
}
