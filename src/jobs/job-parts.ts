import type { Logger } from 'pino';
import type { CycleObserver } from '../cycle/observer.js';
import type { CycleParts } from '../cycle/parts.js';
import type { Metrics } from '../telemetry/metrics.js';

/** What the jobs of one process have in common. */
export interface JobParts extends CycleParts {
  readonly logger: Logger;
  readonly metrics: Metrics;
  /** Aborts when the process is told to stop. Nothing new is begun. */
  readonly draining: AbortSignal;
  /** Aborts a little later. What still runs saves its finished chunks, and ends. */
  readonly halting: AbortSignal;
}

/** The parts for one cycle, which tell the metrics and `logger` what it does. */
export function observed(parts: JobParts, logger: Logger): JobParts {
  const { metrics, halting } = parts;
  const observer: CycleObserver = {
    timed: (stage, seconds) => metrics.timed(stage, seconds),
    counted: (what, count) => metrics.counted(what, count),
    moved: (what, change) => metrics.moved(observer, what, change),
    upkeepFailed: (err) =>
      logger.warn(
        { event: 'upkeep-failed', err },
        'The lists are published, but pruning or vacuuming failed. Disk use may grow.',
      ),
    failed(stage, err, willRetry) {
      if (!halting.aborted) metrics.failed(stage, willRetry);
      if (willRetry) logger.warn({ event: 'step-retried', stage, err }, 'A step failed, and will be tried again.');
    },
  };
  return { ...parts, logger, observer };
}
