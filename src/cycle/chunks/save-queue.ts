import type { ChunkCheckpoints } from '../../checkpoints/chunk-checkpoints.js';
import { bestEffort } from '../../core/abort.js';
import { stageChunks, type PackedChunk } from '../../store/cycle/staging.js';
import type { Cycle } from '../cycle.js';
import { CLEANUP_TIMEOUT_MS } from '../supervisor.js';

/** A finished chunk: in memory, or only in the checkpoints. */
type Waiting = Pick<PackedChunk, 'index' | 'lists'> & { chunk?: PackedChunk };

/** A save that has begun is not cancelled with its cycle: the next one can use what it stages. */
export function saveChunks(
  { state, parts, supervisor }: Cycle,
  chunkSet: string,
  chunks: PackedChunk[],
): Promise<void> {
  return supervisor.step('save', () => stageChunks(parts.database, state, chunkSet, chunks));
}

/**
 * Carries finished chunks to the database, a batch at a time. It holds `queueCapacity` lists in memory, or one chunk if
 * that is more. Further chunks wait in the checkpoints or, failing those, with the caller of `push`. None is dropped.
 */
export class SaveQueue {
  private readonly waiting: Waiting[] = [];
  private listsInMemory = 0;
  private saving: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** Whether a batch is saved even if it is not full. */
  private isDue = false;

  constructor(
    private readonly cycle: Cycle,
    private readonly chunkSet: string,
    private readonly checkpoints: ChunkCheckpoints | undefined,
  ) {}

  async push(chunk: PackedChunk): Promise<void> {
    const { index, lists } = chunk;
    const { parts, supervisor } = this.cycle;
    const isFull = (): boolean => this.listsInMemory > 0 && this.listsInMemory + lists > parts.settings.queueCapacity;
    if (isFull() && this.checkpoints?.has(index)) return this.add({ index, lists });
    while (isFull()) await this.flush();
    supervisor.signal.throwIfAborted();
    this.fill(lists);
    this.add({ index, lists, chunk });
  }

  pushCheckpointed(chunk: Pick<PackedChunk, 'index' | 'lists'>): void {
    this.add(chunk);
  }

  /** Resolves when all that was pushed is saved. */
  async flush(): Promise<void> {
    const { signal } = this.cycle.supervisor;
    while (!signal.aborted && (this.saving || this.waiting.length > 0)) {
      this.saveNext(true);
      await this.saving;
    }
    signal.throwIfAborted();
  }

  /** If the cycle was cut short, tries once to stage what is in memory, for a successor on another machine. */
  async close(): Promise<void> {
    const { parts, state } = this.cycle;
    clearTimeout(this.timer);
    this.fill(-this.listsInMemory);
    const unsaved = this.waiting.splice(0).flatMap(({ chunk }) => chunk ?? []);
    if (unsaved.length > 0)
      await bestEffort(stageChunks(parts.database, state, this.chunkSet, unsaved), CLEANUP_TIMEOUT_MS);
  }

  private add(item: Waiting): void {
    this.cycle.supervisor.signal.throwIfAborted();
    this.waiting.push(item);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.saveNext(true);
    }, this.cycle.parts.settings.flushInterval * 1000);
    this.saveNext();
  }

  /** A save that fails for good stops the cycle. */
  private saveNext(isDue = false): void {
    const { parts, supervisor } = this.cycle;
    this.isDue ||= isDue;
    if (this.saving || supervisor.signal.aborted) return;
    const batchSize = Math.min(parts.settings.saveBatchSize, parts.settings.queueCapacity);
    let [count, lists] = [0, 0];
    while (count < this.waiting.length && lists < batchSize) lists += this.waiting[count++].lists;
    if (count === 0) this.isDue = false;
    if (count === 0 || (lists < batchSize && !this.isDue)) return;
    this.saving = this.save(this.waiting.splice(0, count))
      .catch((error: unknown) => supervisor.abort(error))
      .finally(() => {
        this.saving = undefined;
        this.saveNext();
      });
  }

  /** A chunk whose checkpoint turns out damaged stays unstaged, which the publishing notices. */
  private async save(batch: Waiting[]): Promise<void> {
    const chunks = batch.flatMap(({ index, chunk }) => chunk ?? this.checkpoints?.get(index) ?? []);
    await saveChunks(this.cycle, this.chunkSet, chunks);
    if (!this.cycle.supervisor.signal.aborted)
      this.fill(-batch.reduce((sum, { chunk }) => sum + (chunk?.lists ?? 0), 0));
  }

  private fill(change: number): void {
    this.listsInMemory += change;
    this.cycle.parts.observer?.moved?.('queuedLists', change);
  }
}
