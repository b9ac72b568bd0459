import { setMaxListeners } from 'node:events';
import { sleepSeconds, untilAborted } from '../core/abort.js';
import { MatchloomError } from '../core/errors.js';
import type { Note, OnNote, OnProgress, Progress } from '../core/notes.js';
import type { Database } from '../store/connection/database.js';
import { isTransient } from '../store/connection/faults.js';
import type { CycleKind } from '../store/cycle-record.js';
import { STEPS } from './observer.js';
import type { CycleParts } from './parts.js';

export interface Listeners {
  signal?: AbortSignal;
  onNote?: OnNote;
  onProgress?: OnProgress;
}

/** How long a cycle that is ending waits for each of its last statements. */
export const CLEANUP_TIMEOUT_MS = 5000;

const LONGEST_BACKOFF_SECONDS = 300;

/** Watches over one cycle's steps: retries them, times them, and stops them all when one fails or none advances. */
export class Supervisor {
  kind: CycleKind | undefined;
  progress: Progress | undefined;
  readonly notes: Note[] = [];
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  private readonly database: Database;
  private readonly watchdog: NodeJS.Timeout;
  private readonly cleanups: (() => unknown)[] = [];

  constructor(
    private readonly parts: CycleParts,
    private readonly listeners: Listeners,
  ) {
    const { stallTimeout } = parts.settings;
    setMaxListeners(0, this.signal);
    this.database = parts.database.for({ signal: this.signal });
    this.watchdog = setTimeout(() => this.abort(stalled(stallTimeout)), stallTimeout * 1000);
    // The caller's signal may last as long as the process, and on Node 20 it would keep a trace of each AbortSignal.any.
    const stop = (): void => this.abort(listeners.signal?.reason);
    if (listeners.signal?.aborted) stop();
    listeners.signal?.addEventListener('abort', stop);
    this.defer(() => listeners.signal?.removeEventListener('abort', stop));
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

  /**
   * Runs a step, and again after each transient fault, with waits that double. When the cycle is stopped this throws at
   * once, and the statements of the database that the step was given are cancelled.
   */
  async step<Value>(
    name: keyof typeof STEPS,
    run: (database: Database) => Promise<Value>,
    mayRetry = isTransient,
  ): Promise<Value> {
    const { observer, settings } = this.parts;
    for (let attempt = 0; ; attempt++) {
      this.signal.throwIfAborted();
      try {
        return await untilAborted(this.tryOnce(name, run), this.signal);
      } catch (error) {
        this.signal.throwIfAborted();
        const willRetry = attempt < settings.retries && mayRetry(error);
        observer?.failed?.(STEPS[name].stage, error, willRetry);
        if (!willRetry) throw error;
        const seconds = Math.min(settings.backoff * 2 ** attempt, LONGEST_BACKOFF_SECONDS);
        const message = `${problemOf(error)} Trying again in ${seconds} s.`;
        this.listeners.onNote?.({ level: 'warning', code: 'retrying', message });
        await sleepSeconds(seconds, this.signal);
      }
    }
  }

  /** Has `cleanup` run when the cycle ends, however it ends. */
  defer(cleanup: () => unknown): void {
    this.cleanups.push(cleanup);
  }

  /** Ends every step that is still running, with this reason. */
  abort(reason?: unknown): void {
    clearTimeout(this.watchdog);
    this.controller.abort(reason);
  }

  /** Aborts, and then cleans up, the latest first. A cleanup that fails keeps no other from running. */
  async close(reason?: unknown): Promise<void> {
    this.abort(reason);
    for (const cleanup of this.cleanups.splice(0).reverse()) await Promise.allSettled([cleanup()]);
  }

  private async tryOnce<Value>(name: keyof typeof STEPS, run: (database: Database) => Promise<Value>): Promise<Value> {
    const { observer, onStep } = this.parts;
    // Polling for other workers' chunks is no progress in itself.
    if (name !== 'poll') this.watchdog.refresh();
    const started = performance.now();
    await onStep?.(name, 'before');
    const value = await run(this.database);
    await onStep?.(name, 'after');
    if (STEPS[name].isTimed) observer?.timed?.(STEPS[name].stage, (performance.now() - started) / 1000);
    return value;
  }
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
