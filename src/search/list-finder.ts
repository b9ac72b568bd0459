import { barredCount, BestList } from '../scoring/best-list.js';
import type { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { Scorer } from '../scoring/scorer.js';
import type { SideView } from '../snapshot/side-view.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { levelOf, zoomFor } from './bounds/program.js';
import { Queries } from './bounds/queries.js';
import type { QueryWriter } from './bounds/query-writer.js';
import { TieWalk } from './exact/tie-walk.js';
import type { Route } from './route.js';
import type { Shortlist } from './shortlist.js';
import { Tuning } from './tuning.js';
import { TwinOffers } from './twin-offers.js';
import { leaderOf, type Twins } from './twins.js';

export const BATCH_BYTES = 256 * 2 ** 20;

/** All that a thread needs to find one side's lists. */
export interface SideInput {
  readonly view: SideView;
  readonly ownerTwins: Twins;
  readonly partnerTwins: Twins;
  readonly depth: number;
}

/** Where a list goes: `index` is its place in the chunk. */
interface Slot {
  owner: number;
  index: number;
}

/** Twins share a query. */
interface TwinQuery {
  leader: number;
  slots: Slot[];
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
  private readonly scorer: Scorer;
  private readonly tieWalk: TieWalk | undefined;
  private readonly queries: Queries;
  private list: BestList;
  private readonly tuning = new Tuning();

  constructor(
    private readonly input: SideInput,
    private readonly shortlist: Shortlist,
    private readonly writer: QueryWriter,
    private readonly route: Route,
  ) {
    const { view, partnerTwins, depth } = input;
    this.twins = new TwinOffers(partnerTwins, view.partnerHashes);
    this.scorer = shortlist.scorer;
    this.tieWalk = route.isExhaustive ? new TieWalk(view, this.scorer) : undefined;
    this.queries = new Queries(writer.format.kernel);
    this.list = new BestList(view, depth);
  }

  /** Sets the lists of `owners[index]`, for the given indexes. */
  find(owners: Int32Array, indexes: Iterable<number>, chunk: ChunkBuilder): void {
    const { tuning } = this;
    const twinQueries = this.queriesOf(owners, indexes, chunk);
    for (let next = 0; next < twinQueries.length; tuning.endBatch()) {
      const batch = this.addQueries(twinQueries.slice(next, next + Math.min(this.route.batchSize, tuning.batchSize)));
      const unproven = this.firstPass(batch, chunk);
      if (unproven.length > 0) this.secondPass(unproven, chunk);
      next += batch.length;
    }
  }

  /** Returns those that fit in one batch. */
  private addQueries(twinQueries: readonly TwinQuery[]): TwinQuery[] {
    const { queries, tuning, writer } = this;
    const { view, partnerTwins } = this.input;
    queries.clear();
    let added = 0;
    for (; added < twinQueries.length && queries.byteCount < BATCH_BYTES; added++) {
      const { leader, wanted } = twinQueries[added];
      const target = Math.min(tuning.targetFor(wanted), partnerTwins.leaders.length + 1);
      queries.add(target, view.leastScore, (program) => {
        // Where rows are met twice, so are candidates.
        program.links.rank = this.route.isExhaustive ? tuning.rankFor(wanted) : 0;
        return writer.write(program, leader, tuning.zoom);
      });
    }
    return twinQueries.slice(0, added);
  }

  private queriesOf(owners: Int32Array, indexes: Iterable<number>, chunk: ChunkBuilder): TwinQuery[] {
    const { view, ownerTwins, partnerTwins, depth } = this.input;
    const isOneTie = view.fields.length === 0 && !view.prices && partnerTwins.leaders.length > 4 * depth;
    const twinQueries = new Map<number, TwinQuery>();
    for (const index of indexes) {
      const owner = owners[index];
      if (isOneTie && this.tieWalk?.finish(this.list.start(owner), SCORE_UNIT)) {
        chunk.set(index, this.list);
        continue;
      }
      const leader = leaderOf(ownerTwins, owner);
      let shared = twinQueries.get(leader);
      if (!shared) twinQueries.set(leader, (shared = { leader, slots: [], wanted: 0 }));
      shared.slots.push({ owner, index });
      shared.wanted = Math.max(shared.wanted, depth + Number(view.symmetric) + barredCount(view, owner));
    }
    return [...twinQueries.values()];
  }

  private firstPass(twinQueries: readonly TwinQuery[], chunk: ChunkBuilder): Unproven[] {
    const { queries, shortlist, twins } = this;
    queries.load();
    this.route.forEachTile(
      twinQueries.map((shared) => shared.leader),
      (tile, visitors) => queries.scanAll(visitors, tile),
    );

    const unproven: Unproven[] = [];
    twinQueries.forEach(({ leader, slots, wanted }, query) => {
      const scale = queries.scales[query];
      const ranked = queries.ranked(query);
      shortlist.fill(leader, ranked, scale, wanted);
      const { rows, scores, length, neededLevel } = shortlist;
      let [zoom, needed] = [0, targetToHold(ranked, neededLevel)];
      for (const { owner, index } of slots) {
        const list = this.list.start(owner);
        let isProven = queries.isComplete(query, neededLevel);
        if (!isProven || !shortlist.setList(list, chunk, index, this.route.isExhaustive)) {
          twins.offerAll(list, rows, scores, length);
          isProven ||= this.finishesByWalking(list, query);
          if (isProven) chunk.set(index, list, this.route.isExhaustive);
        }
        zoom = zoomFor(scale, list.leastScore);
        if (isProven) continue;
        needed = Infinity;
        unproven.push({ index, list, zoom });
        this.list = new BestList(this.input.view, list.depth);
      }
      // A miss by one level means that many rows tie there. A longer shortlist would not help, so it does not count as a miss.
      const wasTooShort = neededLevel > 0 && !queries.isComplete(query, neededLevel + 1);
      this.tuning.record(zoom, wasTooShort, { wanted, needed });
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
    this.route.forEachTile(
      unproven.map(({ list }) => leaderOf(this.input.ownerTwins, list.owner)),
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

/** The least target that keeps every candidate at this level. See `thinOut` in kernel/candidates.ts. */
function targetToHold(ranked: Int32Array, level: number): number {
  return Math.max(countAbove(ranked, level), countAbove(ranked, level - 1) / 1.5);
}

/** Of ranked candidates, how many have a higher level. */
function countAbove(ranked: Int32Array, level: number): number {
  let [low, high] = [0, ranked.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranked[middle] & 255) > level) low = middle + 1;
    else high = middle;
  }
  return low;
}
