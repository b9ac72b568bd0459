import { setTimeout as sleep } from 'node:timers/promises';
import { sleepSeconds } from '../core/abort.js';
import { OneAtATime } from '../loading/one-at-a-time.js';
import { countTry, type DueGroup, takeDueGroup } from '../store/schedule/due-groups.js';
import type { ChunkJobs } from './chunk-jobs.js';
import { runDueCycle } from './cycle-job.js';
import type { JobEngine, JobQueue, JobWorker } from './engine.js';
import type { JobParts } from './job-parts.js';

interface DomainJob {
  domainId: string;
}

const QUEUE = 'domains';
const PROCESS = 'process';

/** While other domains wait, a job begins cycles for this long. */
const TIME_SLICE_MS = 1000;

/** How often a job with a long cycle polls for more to run beside it. */
const POLL_MS = 250;

/**
 * A job runs one domain's due cycles for a time slice. A domain has one job at a time, the queue lets
 * `concurrentDomains` be active across all processes, and a job that leaves cycles undone is queued again at the back. So each gets its share.
 */
export class DomainJobs {
  /** A process that was too busy to renew a job's lock may be given that job again, while it still runs it. */
  private readonly jobsByDomain = new OneAtATime();
  private readonly lastTries = new OneAtATime();

  static async open(engine: JobEngine, parts: JobParts, chunks: ChunkJobs | undefined): Promise<DomainJobs> {
    return new DomainJobs(engine, await engine.queue(QUEUE), parts, chunks);
  }

  private constructor(
    private readonly engine: JobEngine,
    private readonly queue: JobQueue<DomainJob>,
    private readonly parts: JobParts,
    private readonly chunks: ChunkJobs | undefined,
  ) {}

  /** For every process, until another scheduler starts. */
  async capDomains(): Promise<void> {
    await this.queue.setGlobalConcurrency(this.parts.settings.concurrentDomains);
  }

  /** Queues a job, unless one waits. If one is running, another follows it. */
  async add(domainId: string): Promise<void> {
    await this.queue.add(
      'cycles',
      { domainId },
      {
        deduplication: { id: domainId, keepLastIfActive: true },
        attempts: 1_000_000,
      },
    );
  }

  work(): JobWorker<DomainJob> {
    const { settings, logger, draining } = this.parts;
    return this.engine.worker(QUEUE, settings.concurrentDomains, async ({ data: { domainId } }, _token, lost) => {
      try {
        const outcome = await this.jobsByDomain.run(domainId, () => this.runSlice(domainId, lost!));
        if (outcome === 'unfinished') await this.add(domainId);
      } catch (err) {
        logger.warn({ event: 'domain-job-failed', domainId, err }, "The domain's job failed, and will be tried again.");
        // BullMQ's own backoff would store a time from this machine's clock, which may be far ahead.
        await sleepSeconds(settings.backoff, draining);
        throw err;
      }
    });
  }

  private async runSlice(domainId: string, lost: AbortSignal): Promise<'finished' | 'unfinished'> {
    const { database, settings, draining } = this.parts;
    const running = new Map<string, { ended: Promise<void>; beganInSlice: boolean }>();
    const faults: unknown[] = [];
    const sliceEnds = performance.now() + TIME_SLICE_MS;
    const ends = (): Promise<void>[] => [...running.values()].map(({ ended }) => ended);

    try {
      while (!draining.aborted && !lost.aborted && faults.length === 0) {
        const beganInSlice = performance.now() < sliceEnds || (await this.queue.getWaitingCount()) === 0;
        // While a long cycle holds the domain's place anyway, its other groups may as well go on.
        const mayBegin = beganInSlice || [...running.values()].some((cycle) => cycle.beganInSlice);
        if (!mayBegin && running.size === 0) break;
        const busy = [...running.keys()];
        const due = mayBegin ? await takeDueGroup(database, settings, domainId, busy) : undefined;
        if (!due && mayBegin && busy.length === 0) return 'finished';
        if (due) {
          const ended = this.runCycle(due)
            .catch((error: unknown) => void faults.push(error))
            .finally(() => running.delete(due.groupId));
          running.set(due.groupId, { ended, beganInSlice });
        }
        if (running.size >= settings.concurrentCycles) await Promise.race(ends());
        else if (!due && running.size > 0) await Promise.race([...ends(), sleep(POLL_MS)]);
      }
    } finally {
      await Promise.all(ends());
    }
    if (faults.length > 0) throw faults[0];
    return 'unfinished';
  }

  /**
   * A process that dies counts against every group whose cycle it ran. So their last tries run one after another, or
   * the group that kills processes would open its neighbours' circuit breakers with its own.
   */
  private async runCycle(due: DueGroup): Promise<void> {
    const { database, settings, logger, draining } = this.parts;
    const run = (): Promise<void> => runDueCycle(due, this.parts, this.chunks);
    if (!due.wasCutShort || due.failures < Math.max(1, settings.breakerFailures - 1)) return run();
    if (!this.lastTries.isBusy(PROCESS)) return this.lastTries.run(PROCESS, run);

    await countTry(database, due, false);
    logger.info(
      { event: 'last-try-waits', groupId: due.groupId, domainId: due.domainId },
      "The group waits for another's last try.",
    );
    await this.lastTries.run(PROCESS, async () => {
      if (draining.aborted) return;
      await countTry(database, due, true);
      await run();
    });
  }
}
