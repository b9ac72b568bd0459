import { MatchloomError } from '../core/errors.js';
import { notePlan } from '../search/note-plan.js';
import type { Search } from '../search/search.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { CycleRecord } from '../store/cycle-record.js';
import type { Claim } from '../store/cycle/claim.js';
import { shareFit, type Lease } from '../store/cycle/lease.js';
import { publish, type Publication } from '../store/cycle/publish.js';
import type { ListChunk } from '../lists/chunk.js';
import { floorsFor, loadPublished, takeFloors, type Floors } from './floors.js';
import { reportGroup } from './group-notes.js';
import { checkNodeCount, type Source } from '../loading/load-nodes.js';
import { loadGroup, type LoadedGroup } from '../loading/loaded-group.js';
import type { CycleParts } from './parts.js';
import type { CyclePlan } from './plan-cycle.js';
import type { Fit } from './refit.js';
import { repairChunks } from './repair-chunks.js';
import type { WorkTicket } from './sharing/sharing.js';
import { cycleSource } from './cycle-source.js';
import type { Supervisor } from './supervisor.js';
import { WorkRun } from './work-run.js';
import { fullWork, openSearchOf, Work } from './work.js';

export interface ListOptions {
  /** Fail, and publish nothing, if a value cannot be read. */
  strict?: boolean;
  /** Hears the chunks that this process searches for a full cycle. Lists run a few spares past `topK`. */
  onLists?: (lists: ListChunk, snapshot: Snapshot) => void;
}

/** A cycle that has claimed its changes. Only `publish` changes what readers see, so a crash at any line is safe. */
export class Cycle {
  private readonly source: Source;
  private search: Search | undefined;
  private run: WorkRun | undefined;

  constructor(
    private readonly lease: Lease,
    private readonly claim: Claim,
    private readonly parts: CycleParts,
    private readonly supervisor: Supervisor,
    private readonly options: ListOptions,
  ) {
    this.source = cycleSource(claim, parts, supervisor);
  }

  async carryOut(plan: CyclePlan): Promise<CycleRecord> {
    if (plan.kind === 'idle') return this.publish({ kind: 'idle' });
    const nodes = this.claim.leftCount + this.claim.rightCount;
    checkNodeCount(nodes);
    if (plan.kind !== 'incremental') this.parts.onLoad?.({ lease: this.lease, plan, nodes });
    const cached = this.parts.snapshots.take(this.lease.groupId);
    if (plan.kind === 'refit') {
      // Loaded late: other cycles infer and fit nothing.
      const { refit } = await import('./refit.js');
      const { group, fit } = await refit(this.source, plan, this.supervisor);
      return this.searchAll(group, fit);
    }
    if (plan.kind === 'full')
      return this.searchAll(await loadGroup(this.source, 'claimed', plan.fitHash, await cached));
    const { group, floors } = await loadPublished(this.source, plan.fitHash, await cached);
    return this.repair(group, floors);
  }

  async close(): Promise<void> {
    await Promise.all([this.run?.close(), this.search?.close()]);
  }

  private async searchAll(group: LoadedGroup, fit?: Fit): Promise<CycleRecord> {
    const { parts, supervisor } = this;
    const unreadableValues = this.report(group);
    supervisor.advance({ stage: 'index', done: 0 });
    const search = (this.search = await openSearchOf(group, parts, supervisor));
    notePlan(search.plan, parts.settings.threads, supervisor.note);
    const { method, recall, margin, seconds } = search.plan;
    const chunkSize = parts.settings.chunkSize || search.plan.chunkSize;
    const work = fullWork(group, this.claim, search, chunkSize);
    const floors = floorsFor(group);
    work.onLists = (lists) => {
      takeFloors(floors, lists);
      this.options.onLists?.(lists, group.snapshot);
    };

    const run = await this.resume(work);
    const ticket = async (): Promise<WorkTicket> => {
      if (fit) await supervisor.step('save', () => shareFit(parts.database, this.lease, fit.text));
      return { lease: this.lease, work: work.id, fitHash: group.fitHash, chunkSize };
    };
    await parts.shareChunks?.({
      chunks: await run.unstaged(),
      expectedSeconds: seconds,
      signal: supervisor.signal,
      ticket,
      here: run,
      unstaged: () => run.unstaged(),
    });
    const publication = { kind: 'full', fit, search: { method, recall, margin } } as const;
    return this.finish(group, floors, work, run, unreadableValues, publication);
  }

  private async repair(group: LoadedGroup, published: Floors): Promise<CycleRecord> {
    const { parts, supervisor, source } = this;
    const options = { chunkSize: parts.settings.chunkSize, signal: supervisor.signal };
    const chunks = await repairChunks(group, published, source, options);
    const unreadableValues = this.report(group);
    if (chunks.length > 0) this.search = await openSearchOf(group, parts, supervisor, true);
    const work = new Work(group, this.claim, chunks, this.search);
    const floors = floorsFor(group, published);
    work.onLists = (lists) => takeFloors(floors, lists);
    return this.finish(group, floors, work, await this.resume(work), unreadableValues, { kind: 'incremental' });
  }

  private report(group: LoadedGroup): number {
    return reportGroup(group, this.claim, { strict: this.options.strict, onNote: this.supervisor.note });
  }

  private async resume(work: Work): Promise<WorkRun> {
    this.run = new WorkRun(work, this.lease, this.parts, this.supervisor);
    await this.run.resume();
    return this.run;
  }

  private async finish(
    group: LoadedGroup,
    floors: Floors,
    work: Work,
    run: WorkRun,
    unreadableValues: number,
    publication: Pick<Publication, 'kind' | 'fit' | 'search'>,
  ): Promise<CycleRecord> {
    const record = await this.publish(publication, async () => {
      await run.stageRest();
      return { work: work.id, chunkCount: work.chunks.length, searched: work.searched, unreadableValues };
    });
    // The floors of chunks that were made elsewhere are not known here.
    const knowsAll = run.made.size === work.chunks.length;
    group.floors = knowsAll ? { listsToken: this.claim.claimToken, byRow: floors } : undefined;
    await this.search?.close();
    this.search = undefined;
    this.parts.snapshots.keep(this.lease.groupId, group);
    return record;
  }

  /** A server that crashes forgets what was staged, which is then staged again, from the checkpoints. */
  private async publish(
    what: Pick<Publication, 'kind' | 'fit' | 'search'>,
    stage?: () => Promise<Publication['lists']>,
  ): Promise<CycleRecord> {
    const { parts, supervisor, lease, claim } = this;
    for (let attempt = 0; attempt <= parts.settings.retries; attempt++) {
      const publication = { ...what, claim, lists: await stage?.(), notes: supervisor.notes };
      const record = await supervisor.step('publish', () =>
        publish(parts.database, lease, publication, supervisor.signal),
      );
      if (record) return record;
    }
    throw new MatchloomError({
      code: 'staging-lost',
      problem: 'The database keeps losing the lists that were staged, as it does when it crashes.',
      fix: "See the server's log for why it crashed.",
    });
  }
}
