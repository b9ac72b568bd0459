import { randomUUID } from 'node:crypto';
import { runOneCycle, type CycleOutcome } from '../cycle/run-cycle.js';
import { InputError, NotFoundError } from '../core/errors.js';
import { UnreachableError } from '../store/connection/faults.js';
import type { CycleRecord } from '../store/cycle-record.js';
import { LeaseLostError } from '../store/cycle/fence.js';
import { countTry, type DueGroup, settleGroup } from '../store/schedule/due-groups.js';
import type { ChunkJobs } from './chunk-jobs.js';
import { type JobParts, observed } from './job-parts.js';

/** Runs one group's cycle, and records how it went. It throws only if the database is away: a group fails alone. */
export async function runDueCycle(due: DueGroup, shared: JobParts, chunks: ChunkJobs | undefined): Promise<void> {
  const { groupId, group, domainId, domain, owed } = due;
  const { database, settings, metrics, halting } = shared;
  const cycleId = due.requestId ?? randomUUID();
  const logger = shared.logger.child({ cycleId, groupId, domainId, group, domain });
  const parts = { ...observed(shared, logger), shareChunks: chunks?.sharing(domainId, logger) };

  logger.info({ event: 'cycle-started', requested: due.requestId !== null }, 'The cycle has begun.');
  const started = performance.now();
  const options = { cycleId, full: owed === 'full', refit: owed === 'refit', signal: halting };
  let outcome: CycleOutcome;
  try {
    // Whoever has just asked for a cycle expects it to hold every change so far.
    outcome = await runOneCycle(groupId, parts, { ...options, mayResume: !due.isNewRequest });
  } catch (err) {
    if (err instanceof LeaseLostError || err instanceof NotFoundError) {
      return logger.warn(
        { event: 'lease-lost' },
        'The cycle has lost its lease: its group was taken over or dropped, or the database went back.',
      );
    }
    if (halting.aborted) {
      logger.info({ event: 'cycle-stopped' }, 'The cycle was stopped. The next takes up its finished chunks.');
      return countTry(database, due, false);
    }
    const failures = due.failures + 1;
    logger.error({ event: 'cycle-failed', err, failures }, "The cycle failed. The group's status gives the cause.");
    if (err instanceof UnreachableError) throw err;
    await settleGroup(database, due, err instanceof InputError ? 'failed on input' : 'failed');
    if (failures >= settings.breakerFailures) {
      logger.error(
        { event: 'breaker-opened', failures, seconds: settings.breakerPause },
        "The group's circuit breaker is open.",
      );
    }
    return;
  }
  const { record, isResumed } = outcome;
  metrics.published(record.kind!);
  logger.info(
    { event: 'cycle-published', ...countsOf(record), seconds: Math.round(performance.now() - started) / 1000 },
    'The cycle has published.',
  );
  await settleGroup(database, due, isResumed ? 'resumed' : 'published');
}

/** Notes can quote values, so only their number is logged. */
function countsOf(record: CycleRecord): object {
  const { kind, search, nodes, nodesChanged, unreadableValues, listsWritten, matchesWritten, recall, notes } = record;
  const warnings = notes.filter(({ level }) => level === 'warning').length;
  return { kind, search, nodes, nodesChanged, unreadableValues, listsWritten, matchesWritten, recall, warnings };
}
