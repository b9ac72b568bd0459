import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { ShareChunks, SharedChunks, Ticket } from '../cycle/sharing/offer-chunks.js';
import { untilAborted } from '../core/abort.js';
import type { JobEngine, JobQueue, JobWorker } from './engine.js';
import type { JobParts } from './job-parts.js';
import { type ChunkJob, JoinedCycles } from './joined-cycles.js';

const QUEUE = 'chunks';
const POLL_MS = 50;

/** The wait for the other workers' last chunks, as a multiple of the longest that one took here. */
const STRAGGLER_WAIT = 1.5;

/**
 * Fans a large cycle out. Other workers take its chunks from the front of the queue, while the process that leads it
 * takes them back from the end. So it never waits for a slot, and a chunk whose worker dies is simply searched here.
 */
export class ChunkJobs {
  private worker: JobWorker<ChunkJob> | undefined;
  private readonly joined: JoinedCycles;
  /** The shared cycles that this process leads. Its threads are theirs, so meanwhile it helps no other. */
  private readonly led = new Map<string, SharedChunks>();

  static async open(engine: JobEngine, parts: JobParts): Promise<ChunkJobs> {
    return new ChunkJobs(engine, await engine.queue(QUEUE), parts);
  }

  private constructor(
    private readonly engine: JobEngine,
    private readonly queue: JobQueue<ChunkJob>,
    private readonly parts: JobParts,
  ) {
    this.joined = new JoinedCycles(parts);
  }

  /** One more than there are threads, so that they search on while a chunk is saved. */
  private get lanes(): number {
    return this.parts.settings.threads + 1;
  }

  work(): JobWorker<ChunkJob> {
    // A worker that is paused while it waits for a job still takes that one, which may be this process's own.
    this.worker = this.engine.worker(QUEUE, this.lanes, ({ data }) => {
      const own = this.led.get(jobIdOf(data.ticket));
      return own ? own.stager.stage(data.chunk).catch(() => {}) : this.joined.stage(data);
    });
    return this.worker;
  }

  sharing(domainId: string, logger: Logger): ShareChunks {
    return async (shared) => {
      if (shared.chunks.length < 2 || shared.expectedSeconds <= this.parts.settings.shareAbove) return;
      const ticket = await shared.ticket();
      this.led.set(jobIdOf(ticket), shared);
      await this.worker?.pause(true);
      try {
        await this.lead(shared, ticket, domainId, logger);
      } finally {
        this.led.delete(jobIdOf(ticket));
        if (this.led.size === 0 && !this.parts.draining.aborted) await this.worker?.resume();
      }
    };
  }

  /** Call it once the worker has closed. */
  close(): Promise<void> {
    return this.joined.leaveAll();
  }

  private async lead(shared: SharedChunks, ticket: Ticket, domainId: string, logger: Logger): Promise<void> {
    const { signal } = shared;
    // If the queue fails, the cycle does without it.
    const ask = <Value>(question: Promise<Value>): Promise<Value | undefined> =>
      untilAborted(
        question.catch(() => undefined),
        signal,
      );
    // By priority, the chunks of cycles that run at the same time alternate.
    const jobs = shared.chunks.map((chunk, place) => ({
      name: 'chunk',
      data: { ticket, chunk, domainId },
      opts: { jobId: jobIdOf(ticket, chunk), priority: Math.min(place + 1, 2 ** 20) },
    }));
    if (!(await ask(this.queue.addBulk(jobs)))) return;
    logger.info({ event: 'cycle-shared', chunks: jobs.length }, 'The cycle is shared with the other workers.');

    let longestMs = 0;
    const fromTheEnd = shared.chunks.toReversed().values();
    const takeBack = async (): Promise<void> => {
      for (const chunk of fromTheEnd) {
        if ((await ask(this.queue.remove(jobIdOf(ticket, chunk)))) === 0) continue;
        const started = performance.now();
        await shared.stager.stage(chunk);
        longestMs = Math.max(longestMs, performance.now() - started);
        await shared.stager.unstaged();
      }
    };
    await Promise.all(Array.from({ length: this.lanes }, takeBack));

    const giveUpAt = performance.now() + STRAGGLER_WAIT * longestMs;
    while ((await shared.stager.unstaged()).length > 0 && performance.now() < giveUpAt) await sleep(POLL_MS);
  }
}

/** A cycle that is taken over keeps its id, but not its claim. */
function jobIdOf({ claimToken }: Ticket, chunk?: number): string {
  return [claimToken, chunk].join('.');
}
