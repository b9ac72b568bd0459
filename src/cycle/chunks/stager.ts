import type { ChunkCheckpoints } from '../../checkpoints/chunk-checkpoints.js';
import type { ListChunk } from '../../lists/chunk.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import { underClaim } from '../../store/cycle/fence.js';
import { clearStaging, fetchStaged, type PackedChunk } from '../../store/cycle/staging.js';
import type { Cycle } from '../cycle.js';
import type { ChunkSet } from './chunk-set.js';
import { makeChunk } from './make-chunk.js';
import { packLists } from './packed-lists.js';
import { saveChunks, SaveQueue } from './save-queue.js';

/** Fewer lists than this are quicker to make again than to checkpoint. */
const CHECKPOINTED_FROM = { chunks: 6, lists: 10_000 };

/** Gets a cycle's chunks staged: from the threads, through the checkpoints and the queue, to the database. */
export class Stager {
  /** By this process. */
  listsSearched = 0;
  private checkpoints: ChunkCheckpoints | undefined;
  private readonly made = new Set<number>();
  /** Made here or elsewhere. */
  private readonly finished = new Set<number>();
  private finishedLists = 0;
  private readonly totalLists: number;

  /** Finds what earlier cycles finished of the same chunks, and clears away what they left of others. */
  static async resume(cycle: Cycle, chunkSet: ChunkSet, onLists?: Stager['onLists']): Promise<Stager> {
    const { state, parts, supervisor } = cycle;
    const { id, chunks } = chunkSet;
    const stager = new Stager(cycle, chunkSet, onLists);
    await supervisor.step('clear-staging', (database) =>
      underClaim(database, state, (session) => clearStaging(session, state.groupId, id)),
    );
    if (chunks.length >= CHECKPOINTED_FROM.chunks || stager.totalLists >= CHECKPOINTED_FROM.lists) {
      stager.checkpoints = await parts.checkpoints.open(state.groupId, id, supervisor.note);
      supervisor.defer(() => stager.checkpoints?.close());
    }
    const kept = chunks.length - (await stager.unstaged()).filter((index) => !stager.checkpoints?.has(index)).length;
    const message = `Resuming: an earlier cycle finished ${kept} of ${chunks.length} chunks.`;
    if (kept > 0) supervisor.note({ level: 'info', code: 'cycle-resumed', message });
    return stager;
  }

  constructor(
    private readonly cycle: Cycle,
    readonly chunkSet: ChunkSet,
    private readonly onLists?: (lists: ListChunk, snapshot: Snapshot) => void,
  ) {
    this.totalLists = chunkSet.chunks.reduce((sum, { owners }) => sum + owners.length, 0);
  }

  get hasMadeAll(): boolean {
    return this.made.size === this.chunkSet.chunks.length;
  }

  /** The chunks that nobody has staged yet. Asking also tells the watchdog of other workers' progress. */
  async unstaged(): Promise<number[]> {
    const { state, supervisor } = this.cycle;
    const found = await supervisor.step('poll', (database) => fetchStaged(database, state.groupId, this.chunkSet.id));
    const staged = new Set(found.map(({ index }) => index));
    this.finish(staged);
    return [...this.chunkSet.chunks.keys()].filter((index) => !staged.has(index));
  }

  /** Stages one chunk, past the queue. Call it up to `threads` times at once. Repeating it is harmless. */
  async stage(index: number): Promise<void> {
    await saveChunks(this.cycle, this.chunkSet.id, [this.checkpoints?.get(index) ?? (await this.make(index))]);
  }

  /** Stages all that is left. While the queue has no room the search waits, so a slow database drops nothing. */
  async stageRest(): Promise<void> {
    const queue = new SaveQueue(this.cycle, this.chunkSet.id, this.checkpoints);
    this.cycle.supervisor.defer(() => queue.close());
    const toMake: number[] = [];
    for (const index of await this.unstaged()) {
      if (this.checkpoints?.has(index))
        queue.pushCheckpointed({ index, lists: this.chunkSet.chunks[index].owners.length });
      else toMake.push(index);
    }
    const next = toMake.values();
    const makeAll = async (): Promise<void> => {
      for (const index of next) {
        await queue.push(await this.make(index));
        await new Promise(setImmediate);
      }
    };
    await Promise.all(Array.from({ length: this.cycle.parts.settings.threads }, makeAll));
    this.cycle.supervisor.advance({ stage: 'save', done: 0 });
    await queue.flush();
  }

  private async make(index: number): Promise<PackedChunk> {
    const { state, parts } = this.cycle;
    const { group, floors } = this.chunkSet;
    const { mended, searched } = await makeChunk(this.cycle, this.chunkSet, index);
    const made = [mended, searched].filter((lists) => lists !== undefined);
    for (const lists of made) {
      lists.owners.forEach((owner, at) => (floors[lists.side][owner] = lists.floors[at]));
      this.onLists?.(lists, group.snapshot);
      parts.observer?.counted?.('matchesGenerated', lists.offsets[lists.owners.length]);
    }
    this.listsSearched += searched?.owners.length ?? 0;
    this.made.add(index);

    const chunk = packLists(group, state.firstSlot, index, made);
    parts.observer?.counted?.('nodesProcessed', chunk.lists);
    const started = performance.now();
    if (this.checkpoints?.put(chunk)) parts.observer?.timed?.('checkpoint', (performance.now() - started) / 1000);
    this.finish([index]);
    return chunk;
  }

  private finish(indexes: Iterable<number>): void {
    for (const index of indexes) {
      if (!this.finished.has(index)) this.finishedLists += this.chunkSet.chunks[index].owners.length;
      this.finished.add(index);
    }
    this.cycle.supervisor.advance({ stage: 'search', done: this.finishedLists, total: this.totalLists });
  }
}
