import { randomUUID } from 'node:crypto';
import { isTransient } from '../store/connection/faults.js';
import type { CycleRecord } from '../store/cycle-record.js';
import { claimChanges, type Claim } from '../store/cycle/claim.js';
import { failCycle } from '../store/cycle/lease.js';
import { pruneHistory, pruneStaging, vacuumEmbedded, vacuumWornTables } from '../store/upkeep.js';
import { Cycle, type ListOptions } from './cycle.js';
import type { CycleParts } from './parts.js';
import { planCycle } from './plan-cycle.js';
import { problemOf, Supervisor, untilAborted, type Listeners } from './supervisor.js';
import { Turn } from './turn.js';

export interface CycleOptions extends Listeners, ListOptions {
  /** Compare every node with what was taken, and search every list, under the fit that the group has. */
  full?: boolean;
  /** As `full`, under a new fit. */
  refit?: boolean;
  /** For a caller that has told others the cycle's id already. */
  cycleId?: string;
}

/** The database may be what failed, so the wait for it is short. The next cycle then records the failure. */
const PARTING_WORDS_MS = 5000;

/** Brings a group's lists up to date, and publishes them. If it throws, the last lists are still in place. */
export async function runCycle(groupId: string, parts: CycleParts, options: CycleOptions = {}): Promise<CycleRecord> {
  const mayResume = !options.full && !options.refit;
  const first = await runOnce(groupId, parts, options, mayResume);
  if (!first.isResumed) return first.record;
  options.onNote?.({
    level: 'info',
    code: 'cycle-resumed',
    message: 'Finished an interrupted cycle. Now for the changes since it began.',
  });
  return (await runOnce(groupId, parts, { ...options, cycleId: undefined }, false)).record;
}

/** One cycle. With `mayResume` it finishes an interrupted one, if there is one, and leaves later changes to the next. */
export async function runOnce(
  groupId: string,
  parts: CycleParts,
  options: CycleOptions,
  mayResume: boolean,
): Promise<{ record: CycleRecord; isResumed: boolean }> {
  const supervisor = new Supervisor(parts.settings, parts.observer, options);
  const owed = options.refit ? 'refit' : options.full ? 'full' : null;
  const request = { groupId, cycleId: options.cycleId ?? randomUUID(), owed } as const;
  let turn: Turn | undefined;
  let cycle: Cycle | undefined;
  let record: CycleRecord;
  let claim: Claim;
  try {
    turn = await Turn.take(request, parts, supervisor, options.onNote);
    const { lease } = turn;
    const started = performance.now();
    claim = await supervisor.step('fetch', () => claimChanges(parts.database, lease, mayResume));
    const plan = planCycle(claim);
    turn.kind = plan.kind === 'refit' ? 'full' : plan.kind;
    cycle = new Cycle(lease, claim, parts, supervisor, options);
    record = await cycle.carryOut(plan);
    parts.observer?.timed?.('cycle', (performance.now() - started) / 1000);
    parts.observer?.counted?.('matchesSaved', record.matchesWritten);
    supervisor.stop();
    await cycle.close();
  } catch (error) {
    supervisor.stop(error);
    await cycle?.close();
    parts.observer?.failed?.('cycle', error, false);
    if (turn) await briefly(recordFailure(turn, error, options.signal?.aborted === true, parts, supervisor));
    throw error;
  } finally {
    if (turn) await briefly(turn.end());
  }
  await tidyUp(record, parts, options);
  return { record, isResumed: claim.isResumed };
}

function recordFailure(
  { lease, kind }: Turn,
  error: unknown,
  wasStopped: boolean,
  { database }: CycleParts,
  { notes }: Supervisor,
): Promise<unknown> {
  const message = error instanceof Error ? error.message : String(error);
  return failCycle(database, lease, {
    kind,
    error: wasStopped ? 'It was stopped. The next cycle takes up the work.' : message.replaceAll('\0', ''),
    notes: JSON.stringify(notes),
    // A refit that cannot succeed must not stand in the way of every later cycle.
    stillOwed: wasStopped || isTransient(error),
  });
}

function briefly(work: Promise<unknown>): Promise<unknown> {
  return untilAborted(work, AbortSignal.timeout(PARTING_WORDS_MS)).catch(() => {});
}

/** The lists are published, so a fault here is only a warning. */
async function tidyUp({ groupId, kind }: CycleRecord, parts: CycleParts, { onNote }: Listeners): Promise<void> {
  const { database, settings, checkpoints } = parts;
  try {
    await checkpoints.prune(groupId);
    await pruneHistory(database, settings.retention);
    if (kind === 'full') await pruneStaging(database);
    if (database.driver.embedded) await vacuumEmbedded(database);
    // What a full cycle leaves on a server can wait for its autovacuum.
    else if (kind === 'incremental') await vacuumWornTables(database);
  } catch (error) {
    parts.observer?.leftUntidy?.(error);
    onNote?.({
      level: 'warning',
      code: 'upkeep-failed',
      message: `The lists are published, but tidying up failed: ${problemOf(error)}`,
    });
  }
}
