import { sleepSeconds } from '../core/abort.js';
import { listDueDomains, markGroupsDue } from '../store/schedule/due-groups.js';
import type { DomainJobs } from './domain-jobs.js';
import type { JobParts } from './job-parts.js';

/** A poll that failed is not put off for a whole interval. */
const RETRY_SECONDS = 5;

/** Polls for groups with changes, now and after each interval, until the process drains. Many processes may do so. */
export async function keepSchedule(domains: DomainJobs, parts: JobParts): Promise<void> {
  const { database, settings, logger, draining } = parts;
  while (!draining.aborted) {
    let seconds = settings.interval;
    try {
      await markGroupsDue(database);
      const due = await listDueDomains(database, settings);
      for (const domainId of due) await domains.add(domainId);
      logger.debug({ event: 'schedule-polled', domains: due.length }, 'The scheduler has polled for changes.');
    } catch (err) {
      logger.warn({ event: 'schedule-failed', err }, 'The scheduler could not poll for changes, and will try again.');
      seconds = Math.min(seconds, RETRY_SECONDS);
    }
    await sleepSeconds(seconds, draining);
  }
}
