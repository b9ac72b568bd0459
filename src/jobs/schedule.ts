import { setTimeout as sleep } from 'node:timers/promises';
import { listDueDomains, markGroupsDue } from '../store/schedule/due-groups.js';
import type { DomainJobs } from './domain-jobs.js';
import type { JobParts } from './job-parts.js';

/** A look that failed is not put off for a whole interval. */
const RETRY_SECONDS = 5;

/** Looks for groups with changes, now and after each interval, until the process drains. Many processes may do so. */
export async function keepSchedule(domains: DomainJobs, parts: JobParts): Promise<void> {
  const { database, settings, logger, draining } = parts;
  while (!draining.aborted) {
    let seconds = settings.interval;
    try {
      await markGroupsDue(database);
      const due = await listDueDomains(database, settings);
      for (const domainId of due) await domains.add(domainId);
      logger.debug({ domains: due.length }, 'The schedule has looked for changes.');
    } catch (err) {
      logger.warn({ err }, 'The schedule could not look for changes, and will try again.');
      seconds = Math.min(seconds, RETRY_SECONDS);
    }
    await sleep(seconds * 1000, undefined, { signal: draining }).catch(() => {});
  }
}
