import type { WorkCheckpoints } from '../checkpoints/work-checkpoints.js';
import { underLease, type Lease } from '../store/cycle/lease.js';
import { clearStaging, fetchStaged, stageChunks, type PackedChunk } from '../store/cycle/staging.js';
import type { CycleParts } from './parts.js';
import { SaveQueue } from './save-queue.js';
import type { ChunkStager } from './sharing/sharing.js';
import { untilAborted, type Supervisor } from './supervisor.js';
import type { Work } from './work.js';

/** Less work than this is quicker to do again than to checkpoint. */
const CHECKPOINTED_FROM = { chunks: 6, lists: 10_000 };

const PARTING_SAVE_MS = 5000;

/** Gets a cycle's chunks staged: from the threads, through the checkpoints and the queue, to the database. */
export class WorkRun implements ChunkStager {
  private checkpoints: WorkCheckpoints | undefined;
  private readonly queue: SaveQueue;
  private readonly finished = new Set<number>();
  private finishedLists = 0;
  private readonly totalLists: number;
  /** The chunks that this process made. */
  readonly made = new Set<number>();

  constructor(
    private readonly work: Work,
    private readonly lease: Lease,
    private readonly parts: CycleParts,
    private readonly supervisor: Supervisor,
  ) {
    this.totalLists = work.chunks.reduce((sum, { owners }) => sum + owners.length, 0);
    this.queue = new SaveQueue(parts.settings, {
      save: (chunks) => this.save(chunks),
      checkpoint: (chunk) => this.checkpoint(chunk),
      restore: async (index) => this.checkpoints?.get(index) ?? this.make(index),
      onFill: (change) => supervisor.observer.moved?.('queuedLists', change),
    });
  }

  /** Finds what earlier tries at the same work finished, and clears away what they left of other work. */
  async resume(): Promise<void> {
    const { lease, work, supervisor } = this;
    await supervisor.step('save', () =>
      underLease(this.parts.database, lease, (session) => clearStaging(session, lease.groupId, work.id)),
    );
    if (work.chunks.length >= CHECKPOINTED_FROM.chunks || this.totalLists >= CHECKPOINTED_FROM.lists) {
      this.checkpoints = await this.parts.checkpoints.open(lease.groupId, work.id, supervisor.note);
    }
    const left = (await this.unstaged()).filter((index) => !this.checkpoints?.has(index));
    const kept = work.chunks.length - left.length;
    if (kept === 0) return;
    supervisor.note({
      level: 'info',
      code: 'cycle-resumed',
      message: `Resuming: an earlier cycle finished ${kept} of ${work.chunks.length} chunks.`,
    });
  }

  async unstaged(): Promise<number[]> {
    const { lease, work, parts } = this;
    const found = await this.supervisor.poll(() => fetchStaged(parts.database, lease.groupId, work.id));
    const staged = new Set(found.map(({ index }) => index));
    this.finish(staged);
    return [...work.chunks.keys()].filter((index) => !staged.has(index));
  }

  async stage(index: number): Promise<void> {
    const chunk = this.checkpoints?.get(index) ?? (await this.make(index));
    this.checkpoint(chunk);
    await this.save([chunk]);
  }

  /** Stages all that is left. While the queue has no room the search waits, so a slow database drops nothing. */
  async stageRest(): Promise<void> {
    const toMake: number[] = [];
    for (const index of await this.unstaged()) {
      if (!this.checkpoints?.has(index)) toMake.push(index);
      else this.queue.pushCheckpointed({ index, lists: this.work.chunks[index].owners.length });
    }
    const next = toMake.values();
    const makeAll = async (): Promise<void> => {
      for (const index of next) {
        await this.queue.push(await this.make(index));
        await new Promise(setImmediate);
      }
    };
    await Promise.all(Array.from({ length: this.parts.settings.threads }, makeAll));
    this.supervisor.advance({ stage: 'save', done: 0 });
    await this.queue.flush();
  }

  /** If the cycle was cut short, tries once to stage what is in memory, for a successor on another machine. */
  async close(): Promise<void> {
    const unsaved = this.queue.close();
    if (unsaved.length > 0) {
      const saving = stageChunks(this.parts.database, this.lease, this.work.id, unsaved);
      await untilAborted(saving, AbortSignal.timeout(PARTING_SAVE_MS)).catch(() => {});
    }
    await this.checkpoints?.close();
  }

  private async make(index: number): Promise<PackedChunk> {
    const chunk = await this.work.make(index, this.parts.settings.chunkTimeout, this.supervisor);
    this.made.add(index);
    return chunk;
  }

  private checkpoint(chunk: PackedChunk): boolean {
    const started = performance.now();
    const isKept = this.checkpoints !== undefined && (this.checkpoints.has(chunk.index) || this.checkpoints.put(chunk));
    if (isKept) this.supervisor.observer.timed?.('checkpoint', (performance.now() - started) / 1000);
    this.finish([chunk.index]);
    return isKept;
  }

  private save(chunks: PackedChunk[]): Promise<void> {
    return this.supervisor.step('save', () => stageChunks(this.parts.database, this.lease, this.work.id, chunks));
  }

  private finish(indexes: Iterable<number>): void {
    for (const index of indexes) {
      if (!this.finished.has(index)) this.finishedLists += this.work.chunks[index].owners.length;
      this.finished.add(index);
    }
    this.supervisor.advance({ stage: 'search', done: this.finishedLists, total: this.totalLists });
  }
}
