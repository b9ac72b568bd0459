import { setTimeout as sleep } from 'node:timers/promises';
import { openJobs } from '../jobs/jobs.js';
import { readFreshness } from '../store/schedule/freshness.js';
import { recordRequest } from '../store/schedule/requests.js';
import { createLogger } from '../telemetry/logger.js';
import { type Levels, Metrics } from '../telemetry/metrics.js';
import type { Service, ServiceOptions } from './api/service.js';
import type { Context } from './stored/context.js';
import { publicCycle } from './stored/cycles.js';
import { checkedName } from './stored/names.js';

/** A scrape waits this long for the database, and then gives what it last heard. */
const SCRAPE_PATIENCE_MS = 2000;

export async function openService(context: Context, options: ServiceOptions): Promise<Service> {
  const { settings, database, parts } = context;
  const logger = createLogger(settings.logLevel);
  const metrics = new Metrics(settings);
  const jobs = await openJobs({ ...parts, logger, metrics });
  const readLevels = levelReader(context);
  let stopping: Promise<void> | undefined;

  return {
    logger,
    start: () => jobs.start(options),
    stop: () => (stopping ??= jobs.stop()),

    async requestCycle(domain, group, { full, refit } = {}) {
      const name = { domain: checkedName('domain', domain), name: checkedName('group', group) };
      const { record, domainId } = await recordRequest(database, name, refit ? 'refit' : full ? 'full' : null);
      // The request is stored, so if this fails the schedule's next look finds it.
      if (!stopping) await jobs.wake(domainId).catch(() => {});
      return publicCycle(record, name);
    },

    metrics: async () => metrics.render(await readLevels()),
    recordRequest: ({ method, route, status, seconds }) => metrics.answered(method, route, status, seconds),
  };
}

/** Scrapes share one question to the database, so that a slow one is not asked again and again. */
function levelReader({ settings, database, parts }: Context): () => Promise<Levels> {
  let heard: Pick<Levels, 'databaseIsUp' | 'groups'> = { databaseIsUp: true, groups: [] };
  let asking: Promise<void> | undefined;
  const ask = async (): Promise<void> => {
    const groups = await readFreshness(database, settings).catch(() => undefined);
    heard = { databaseIsUp: groups !== undefined, groups: groups ?? heard.groups };
    asking = undefined;
  };
  return async () => {
    await Promise.race([(asking ??= ask()), sleep(SCRAPE_PATIENCE_MS, undefined, { ref: false })]);
    const checkpointBytes = await parts.checkpoints.byteLength();
    return { ...heard, checkpointBytes, snapshotBytes: parts.snapshots.byteLength };
  };
}
