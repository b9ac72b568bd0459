import type { Settings } from '../core/settings.js';
import type { PackedChunk } from '../store/cycle/staging.js';

export interface QueueParts {
  save(chunks: PackedChunk[]): Promise<void>;
  /** Keeps a chunk on disk, if it can. */
  checkpoint(chunk: PackedChunk): boolean;
  restore(index: number): Promise<PackedChunk>;
  /** The lists in memory rose or fell by `change`. */
  onFill(change: number): void;
}

/** A finished chunk: in memory, or only in the checkpoints. */
type Waiting = Pick<PackedChunk, 'index' | 'lists'> & { chunk?: PackedChunk };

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
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly settings: Pick<Settings, 'queueCapacity' | 'saveBatchSize' | 'flushInterval'>,
    private readonly parts: QueueParts,
  ) {}

  async push(chunk: PackedChunk): Promise<void> {
    const { index, lists } = chunk;
    const isFull = (): boolean => this.listsInMemory > 0 && this.listsInMemory + lists > this.settings.queueCapacity;
    if (this.parts.checkpoint(chunk) && isFull()) return this.pushCheckpointed({ index, lists });
    while (isFull()) await this.flush();
    this.fill(lists);
    this.add({ index, lists, chunk });
  }

  pushCheckpointed(chunk: Pick<PackedChunk, 'index' | 'lists'>): void {
    this.add(chunk);
  }

  /** Resolves when all that was pushed is saved. */
  async flush(): Promise<void> {
    while (!this.failure && (this.saving || this.waiting.length > 0)) {
      this.isDue = true;
      this.wake();
      await this.saving;
    }
    if (this.failure) throw this.failure.error;
  }

  /** Ends the queue, and gives the chunks in memory that it had not begun to save. */
  close(): PackedChunk[] {
    clearTimeout(this.timer);
    this.failure ??= { error: new Error('The queue is closed.') };
    this.fill(-this.listsInMemory);
    return this.waiting.splice(0).flatMap(({ chunk }) => chunk ?? []);
  }

  private add(item: Waiting): void {
    if (this.failure) {
      this.fill(-this.listsInMemory);
      throw this.failure.error;
    }
    this.waiting.push(item);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.isDue = true;
      this.wake();
    }, this.settings.flushInterval * 1000);
    this.wake();
  }

  private wake(): void {
    if (this.saving || this.failure) return;
    const { saveBatchSize, queueCapacity } = this.settings;
    const batchSize = Math.min(saveBatchSize, queueCapacity);
    let [count, lists] = [0, 0];
    while (count < this.waiting.length && lists < batchSize) lists += this.waiting[count++].lists;
    if (count === 0) this.isDue = false;
    if (count === 0 || (lists < batchSize && !this.isDue)) return;
    this.saving = this.save(this.waiting.splice(0, count))
      .catch((error: unknown) => void (this.failure ??= { error }))
      .finally(() => {
        this.saving = undefined;
        this.wake();
      });
  }

  private async save(batch: Waiting[]): Promise<void> {
    await this.parts.save(await Promise.all(batch.map(async ({ index, chunk }) => chunk ?? this.parts.restore(index))));
    if (!this.failure) this.fill(-batch.reduce((sum, { chunk }) => sum + (chunk?.lists ?? 0), 0));
  }

  private fill(change: number): void {
    this.listsInMemory += change;
    this.parts.onFill(change);
  }
}
