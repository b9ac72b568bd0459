import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { MatchloomError } from '../core/errors.js';
import type { Note, OnNote, OnProgress, Progress } from '../core/notes.js';
import type { Settings } from '../core/settings.js';
import { isTransient } from '../store/connection/faults.js';
import type { CycleObserver, Stage } from './observer.js';

export interface Listeners {
  signal?: AbortSignal;
  onNote?: OnNote;
  onProgress?: OnProgress;
}

const LONGEST_BACKOFF_SECONDS = 300;

/** Watches over one cycle's steps: retries them, times them, and stops them all when one fails or none advances. */
export class Supervisor {
  readonly notes: Note[] = [];
  progress: Progress | undefined;
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  private readonly watchdog: NodeJS.Timeout;
  private readonly forwardAbort = (): void => this.stop(this.listeners.signal?.reason);

  constructor(
    private readonly settings: Pick<Settings, 'retries' | 'backoff' | 'stallTimeout'>,
    readonly observer: CycleObserver = {},
    private readonly listeners: Listeners = {},
  ) {
    setMaxListeners(0, this.signal);
    this.watchdog = setTimeout(() => this.stop(stalled(settings.stallTimeout)), settings.stallTimeout * 1000);
    if (listeners.signal?.aborted) this.forwardAbort();
    listeners.signal?.addEventListener('abort', this.forwardAbort);
  }

  readonly note: OnNote = (note) => {
    this.notes.push(note);
    this.listeners.onNote?.(note);
  };

  advance(progress: Progress): void {
    if (this.signal.aborted || (progress.stage === this.progress?.stage && progress.done === this.progress.done))
      return;
    this.progress = progress;
    this.watchdog.refresh();
    this.listeners.onProgress?.(progress);
  }

  /** Runs `work`, and again after each passing fault, with waits that double. Returns at once if the cycle is stopped. */
  step<Value>(stage: Stage, work: () => Promise<Value>, mayRetry = isTransient): Promise<Value> {
    const timedWork = async (): Promise<Value> => {
      this.watchdog.refresh();
      const started = performance.now();
      const value = await work();
      this.observer.timed?.(stage, (performance.now() - started) / 1000);
      return value;
    };
    return this.retry(stage, timedWork, mayRetry);
  }

  /** As `step`, for a look at the database that is no progress in itself. */
  poll<Value>(look: () => Promise<Value>): Promise<Value> {
    return this.retry('fetch', look, isTransient);
  }

  /** Tells the watchdog that the wait so far was no stall. */
  excuse(): void {
    this.watchdog.refresh();
  }

  /** Ends every step that is still running, with this reason. */
  stop(reason?: unknown): void {
    clearTimeout(this.watchdog);
    this.listeners.signal?.removeEventListener('abort', this.forwardAbort);
    this.controller.abort(reason);
  }

  private async retry<Value>(stage: Stage, work: () => Promise<Value>, mayRetry: typeof isTransient): Promise<Value> {
    const { retries, backoff } = this.settings;
    for (let attempt = 0; ; attempt++) {
      this.signal.throwIfAborted();
      try {
        return await untilAborted(work(), this.signal);
      } catch (error) {
        this.signal.throwIfAborted();
        const willRetry = attempt < retries && mayRetry(error);
        this.observer.failed?.(stage, error, willRetry);
        if (!willRetry) throw error;
        const seconds = Math.min(backoff * 2 ** attempt, LONGEST_BACKOFF_SECONDS);
        this.listeners.onNote?.({
          level: 'warning',
          code: 'retrying',
          message: `${problemOf(error)} Trying again in ${seconds} s.`,
        });
        await sleep(seconds * 1000, undefined, { signal: this.signal }).catch(() => {});
      }
    }
  }
}

/** Settles as `work` does, unless the signal aborts first. `work` is then left to end by itself. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export function problemOf(error: unknown): string {
  const problem =
    error instanceof MatchloomError ? error.problem : error instanceof Error ? error.message : String(error);
  return problem.endsWith('.') ? problem : `${problem}.`;
}

function stalled(seconds: number): MatchloomError {
  return new MatchloomError({
    code: 'cycle-stalled',
    problem: `The cycle made no progress for ${seconds} s, and was stopped.`,
    fix: 'Look for a database that hangs or a lock that is held for long, or raise the setting stallTimeout.',
  });
}
