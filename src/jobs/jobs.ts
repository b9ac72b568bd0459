import { setMaxListeners } from 'node:events';
import { untilAborted } from '../core/abort.js';
import { ChunkJobs } from './chunk-jobs.js';
import { DomainJobs } from './domain-jobs.js';
import { JobEngine } from './engine.js';
import type { JobParts } from './job-parts.js';
import { keepSchedule } from './schedule.js';

export interface Jobs {
  start(options: { schedule: boolean }): Promise<void>;
  /** Queues a job for the domain's due cycles. */
  wake(domainId: string): Promise<void>;
  /** Resolves within `shutdownTimeout`, even if the database hangs. */
  stop(): Promise<void>;
}

/** The part of `shutdownTimeout` in which short cycles and chunks may still finish. The rest is for saving. */
const GRACE = 0.2;

/** All the jobs of one process. */
export async function openJobs(given: Omit<JobParts, 'draining' | 'halting'>): Promise<Jobs> {
  const { database, settings, logger } = given;
  const [drain, halt] = [new AbortController(), new AbortController()];
  const parts = { ...given, draining: drain.signal, halting: halt.signal };
  setMaxListeners(0, drain.signal, halt.signal);

  const engine = await JobEngine.open(database, settings, logger);
  // No other process can join a cycle on the embedded database.
  const chunks = database.driver.embedded ? undefined : await ChunkJobs.open(engine, parts);
  const domains = await DomainJobs.open(engine, parts, chunks);
  let workers: { close(): Promise<void> }[] = [];
  let schedule: Promise<void> | undefined;

  const closeAll = async (): Promise<void> => {
    await Promise.all([schedule, ...workers.map((worker) => worker.close())]);
    await chunks?.close();
    await engine.close();
  };

  return {
    async start(options) {
      if (options.schedule) await domains.capDomains();
      workers = chunks ? [domains.work(), chunks.work()] : [domains.work()];
      if (options.schedule) schedule = keepSchedule(domains, parts);
    },

    wake: (domainId) => domains.add(domainId),

    async stop() {
      const timeoutMs = Math.ceil(settings.shutdownTimeout * 1000);
      drain.abort();
      const grace = setTimeout(() => halt.abort(), timeoutMs * GRACE);
      await untilAborted(closeAll(), AbortSignal.timeout(timeoutMs)).catch((err: unknown) =>
        logger.warn(
          { event: 'shutdown-timed-out', err },
          'Some jobs did not end in time. Another worker will take them over.',
        ),
      );
      clearTimeout(grace);
    },
  };
}
