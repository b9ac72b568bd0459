import { openJobs } from '../jobs/jobs.js';
import { levelReader } from '../jobs/level-reader.js';
import { recordRequest } from '../store/schedule/requests.js';
import { createLogger } from '../telemetry/logger.js';
import { Metrics } from '../telemetry/metrics.js';
import type { Service, ServiceOptions } from './api/service.js';
import { AssignmentJobs } from './stored/assignment/assignment-jobs.js';
import type { Context } from './stored/context.js';
import { publicCycle } from './stored/cycles.js';
import { checkedName } from './stored/names.js';

export async function openService(context: Context, options: ServiceOptions): Promise<Service> {
  const { settings, database, parts } = context;
  const logger = createLogger(settings.logLevel);
  const metrics = new Metrics(settings);
  const jobs = await openJobs({ ...parts, fitsOnThread: true, logger, metrics });
  const assignments = new AssignmentJobs(logger);
  const readLevels = levelReader(parts);
  let stopping: Promise<unknown> | undefined;

  return {
    logger,
    start: () => jobs.start(options),
    async stop() {
      await (stopping ??= Promise.all([jobs.stop(), assignments.stop(settings.shutdownTimeout)]));
    },

    async requestCycle(domain, group, { full, refit } = {}) {
      const name = { domain: checkedName('domain', domain), name: checkedName('group', group) };
      const { record, domainId } = await recordRequest(
        database.for({ domain }),
        name,
        refit ? 'refit' : full ? 'full' : null,
      );
      // The request is stored, so if this fails the scheduler's next poll finds it.
      if (!stopping) await jobs.wake(domainId).catch(() => {});
      return publicCycle(record, name);
    },

    async requestAssignment(domain, group, choices) {
      const name = { domain: checkedName('domain', domain), name: checkedName('group', group) };
      return assignments.start({ ...context, database: database.for({ domain }), name }, choices);
    },

    metrics: async () => metrics.render(await readLevels()),
    recordRequest: ({ method, route, status, seconds }) => metrics.answered(method, route, status, seconds),
  };
}
