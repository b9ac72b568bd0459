import { MatchloomError } from '../core/errors.js';
import { giveWay, inSlices } from '../core/long-work/steps.js';
import { maxScoreLists } from '../scoring/brute-force.js';
import { fewOwners } from '../scoring/max-score.js';
import { inMiB, machineBytes } from '../snapshot/memory-budget.js';
import type { SideView } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import { inlineRunner } from './inline-runner.js';
import type { LshChoice } from './lsh/choose-tables.js';
import { callsForLsh, joinPlans, type SearchPlan, SidePlanner } from './plan.js';
import type { Runner, SearchInput } from './tasks.js';
import { startThreads, type ThreadPool } from './thread-pool.js';
import { findTwins, type Twins } from './twins.js';
import { chooseBases, type VectorChoice, withSketches } from './vectors/sketched-view.js';

export type { SearchPlan };

/** Less work than this is done before threads would have started. */
const INLINE_SECONDS = 0.1;

export interface SearchOptions {
  /** The length at which lists are cut. */
  depth: number;
  threads: number;
  /** Whose lists will be asked for. By default, every side's. */
  sides?: readonly Side[];
  /** Stands for the snapshot's own view of the one side in `sides`: with prices, other checks or fewer partners. */
  view?: SideView;
  /** Never use LSH, whatever the model says. */
  exact?: boolean;
  /** Search on the calling thread. */
  inline?: boolean;
  /** Threads that were started ahead. Closing the search ends them. */
  pool?: ThreadPool;
  /** By default, what the machine or its container has. */
  memoryBytes?: number;
  signal?: AbortSignal;
}

/** Finds lists in a snapshot, which must not change meanwhile. They depend on neither row order, chunks nor threads. */
export interface Search {
  readonly plan: SearchPlan;
  /** Call it as many times at once as there are threads. After a failure it may be called again. */
  lists(side: Side, owners: Int32Array, signal?: AbortSignal): Promise<ListChunk>;
  close(): Promise<void>;
}

export async function openSearch(snapshot: Snapshot, options: SearchOptions): Promise<Search> {
  const search = new SnapshotSearch(snapshot, options);
  try {
    await search.makePlan();
    if (!options.exact && callsForLsh(snapshot)) await search.considerLsh();
    return search;
  } catch (error) {
    await search.close();
    throw error;
  }
}

class SnapshotSearch implements Search {
  plan!: SearchPlan;
  private readonly sides: readonly Side[];
  private readonly planners: SidePlanner[] = [];
  private readonly twins: Partial<Record<Side, Promise<Twins>>> = {};
  private readonly lsh: Partial<Record<Side, LshChoice>> = {};
  private readonly bases: Partial<Record<Side, VectorChoice[]>> = {};
  private twinsInView: Promise<Twins> | undefined;
  private pool: Promise<ThreadPool> | undefined;
  private runner: Promise<Runner> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly options: SearchOptions,
  ) {
    this.pool = options.pool && Promise.resolve(options.pool);
    this.sides = options.sides ?? snapshot.sides;
  }

  async makePlan(): Promise<void> {
    const { snapshot, options } = this;
    for (const side of this.sides) {
      // A repair asks for exact search, and mostly for too few lists to be worth finding twins.
      const [owners, partners] = options.exact
        ? [snapshot.nodes[side].liveCount, this.viewOf(side).livePartners.length]
        : [(await this.twinsOf(side)).leaders.length, (await this.partnerTwinsOf(side)).leaders.length];
      await giveWay(options.signal);
      if (!options.exact) this.bases[side] = await this.chooseBases(side, owners);
      this.planners.push(
        new SidePlanner(snapshot, side, { ownerLeaders: owners, partnerLeaders: partners }, options.depth),
      );
    }
    this.plan = this.checkedPlan();
  }

  async considerLsh(): Promise<void> {
    for (const [index, side] of this.sides.entries()) {
      const request = this.planners[index].lshRequest();
      if (request) this.lsh[side] = await (await this.start(0)).tables({ side, request }, this.options.signal);
    }
    this.plan = this.checkedPlan();
    if (this.plan.method === 'exact') {
      this.plan.reason = `for these nodes it is cheaper than LSH with a recall of ${this.snapshot.model.recall}`;
    }
  }

  async lists(side: Side, owners: Int32Array, signal = this.options.signal): Promise<ListChunk> {
    signal?.throwIfAborted();
    if (!this.runner && owners.length <= fewOwners(this.viewOf(side)))
      return maxScoreLists(this.viewOf(side), owners, this.options.depth, signal);
    // A copy, since a thread would be sent the whole buffer behind a view.
    return (await this.start(owners.length)).lists({ side, owners: owners.slice(), lsh: this.lsh[side] }, signal);
  }

  async close(): Promise<void> {
    await (await this.pool)?.close();
  }

  private twinsOf(side: Side): Promise<Twins> {
    return (this.twins[side] ??= inSlices(findTwins(this.snapshot, side)));
  }

  private viewOf(side: Side): SideView {
    return this.options.view ?? this.snapshot.view(side);
  }

  private partnerTwinsOf(side: Side): Promise<Twins> {
    const [{ view }, partnerSide] = [this.options, this.snapshot.partnerSide(side)];
    return view
      ? (this.twinsInView ??= inSlices(findTwins(this.snapshot, partnerSide, view)))
      : this.twinsOf(partnerSide);
  }

  private chooseBases(side: Side, ownerCount: number): Promise<VectorChoice[]> {
    const { depth, signal } = this.options;
    const owners = this.snapshot.nodes[side].liveRows();
    return inSlices(chooseBases(this.viewOf(side), { owners, ownerCount, depth }), signal);
  }

  /** `ownerCount` is that of the first chunk, which is all that a repair tells of its size. */
  private start(ownerCount: number): Promise<Runner> {
    return (this.runner ??= this.newRunner(ownerCount));
  }

  private async newRunner(ownerCount: number): Promise<Runner> {
    const { depth, threads, inline } = this.options;
    const isInline = inline || this.plan.seconds < INLINE_SECONDS;
    const pool = isInline ? undefined : await (this.pool ??= startThreads(threads));
    const input: SearchInput = {};
    for (const side of this.sides) {
      const bases = this.bases[side] ?? (await this.chooseBases(side, ownerCount));
      const view = await inSlices(withSketches(this.viewOf(side), bases));
      const [ownerTwins, partnerTwins] = [await this.twinsOf(side), await this.partnerTwinsOf(side)];
      input[side] = { view, ownerTwins, partnerTwins, depth };
    }
    return pool ? pool.runnerOf(input) : inlineRunner(input);
  }

  private checkedPlan(): SearchPlan {
    const { threads, memoryBytes = machineBytes() } = this.options;
    const plan = joinPlans(
      this.sides.map((side, index) => this.planners[index].plan(threads, this.lsh[side], this.bases[side])),
    );
    if (plan.bytes <= memoryBytes) return plan;
    throw new MatchloomError({
      code: 'out-of-memory',
      problem: `This search needs about ${inMiB(plan.bytes)} of memory, and may use ${inMiB(memoryBytes)}.`,
      fix: 'Give it more memory, or use fewer threads, a smaller topK, fewer fields or smaller groups.',
    });
  }
}
