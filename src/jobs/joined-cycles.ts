import type { Logger } from 'pino';
import { type JoinedCycle, joinCycle } from '../cycle/sharing/join-cycle.js';
import type { Ticket } from '../cycle/sharing/offer-chunks.js';
import { sleepSeconds } from '../core/abort.js';
import { NotFoundError } from '../core/errors.js';
import { LeaseLostError } from '../store/cycle/fence.js';
import { type JobParts, observed } from './job-parts.js';

export interface ChunkJob {
  ticket: Ticket;
  chunk: number;
  domainId: string;
}

interface Joined {
  readonly loaded: Promise<JoinedCycle>;
  readonly logger: Logger;
  chunksRunning: number;
  chunksStaged: number;
  idle?: NodeJS.Timeout;
}

/** With no chunk for this long, the search's threads end, and its snapshot goes to the cache. */
const IDLE_MS = 1000;

/** The cycles of other processes that this one searches chunks for. Each is loaded once, for all its chunks. */
export class JoinedCycles {
  private readonly cycles = new Map<string, Joined>();

  constructor(private readonly parts: JobParts) {}

  /** Never fails: the cycle's leader searches whatever nobody has staged. */
  async stage(job: ChunkJob): Promise<void> {
    const { settings, draining, halting } = this.parts;
    const key = JSON.stringify(job.ticket);
    const cycle = this.cycles.get(key) ?? this.join(key, job);
    clearTimeout(cycle.idle);
    cycle.chunksRunning++;
    try {
      await (await cycle.loaded).stage(job.chunk);
      cycle.chunksStaged++;
      cycle.logger.debug({ event: 'chunk-staged', chunk: job.chunk }, 'A chunk is staged.');
    } catch (err) {
      this.retire(key, cycle);
      if (err instanceof LeaseLostError || err instanceof NotFoundError || halting.aborted) {
        cycle.logger.debug({ event: 'chunk-dropped', chunk: job.chunk }, 'A chunk is dropped: its cycle has ended.');
      } else {
        cycle.logger.error(
          { event: 'chunk-failed', chunk: job.chunk, err },
          "A chunk failed here, and is left to the cycle's leader.",
        );
        // Or this worker would empty the queue before the sound ones could.
        await sleepSeconds(settings.leaseTimeout, draining);
      }
    } finally {
      if (--cycle.chunksRunning === 0) {
        if (this.cycles.get(key) === cycle) cycle.idle = setTimeout(() => void this.leave(key, cycle), IDLE_MS);
        else await this.leave(key, cycle);
      }
    }
  }

  async leaveAll(): Promise<void> {
    await Promise.all([...this.cycles].map(([key, cycle]) => this.leave(key, cycle)));
  }

  private join(key: string, { ticket, domainId }: ChunkJob): Joined {
    const { cycleId, groupId } = ticket;
    const logger = this.parts.logger.child({ cycleId, groupId, domainId });
    const loaded = joinCycle(ticket, observed(this.parts, logger), this.parts.halting).then((joined) => {
      logger.info({ event: 'cycle-joined' }, "This worker has joined another's cycle.");
      return joined;
    });
    const cycle = { loaded, logger, chunksRunning: 0, chunksStaged: 0 };
    this.cycles.set(key, cycle);
    return cycle;
  }

  /** Gives it no more chunks. */
  private retire(key: string, cycle: Joined): void {
    if (this.cycles.get(key) === cycle) this.cycles.delete(key);
  }

  private async leave(key: string, cycle: Joined): Promise<void> {
    clearTimeout(cycle.idle);
    this.retire(key, cycle);
    const loaded = await cycle.loaded.catch(() => undefined);
    if (!loaded) return;
    await loaded.leave();
    cycle.logger.info({ event: 'cycle-left', chunks: cycle.chunksStaged }, 'This worker has left the cycle.');
  }
}
