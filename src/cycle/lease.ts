import { randomInt, randomUUID } from 'node:crypto';
import { bestEffort, sleepSeconds } from '../core/abort.js';
import { NotFoundError } from '../core/errors.js';
import { isTransient } from '../store/connection/faults.js';
import type { CycleRecord } from '../store/cycle-record.js';
import { LeaseLostError, type Lease } from '../store/cycle/fence.js';
import { failCycle, renewLease, takeLease } from '../store/cycle/lease.js';
import type { CycleParts } from './parts.js';
import { CLEANUP_TIMEOUT_MS, Supervisor, type Listeners } from './supervisor.js';
import { pruneDroppedGroups, runUpkeep } from './upkeep.js';

export interface LeaseOptions extends Listeners {
  /** Compare every node with what was taken, and search every list, under the fit that the group has. */
  full?: boolean;
  /** As `full`, under a new fit. */
  refit?: boolean;
  /** For a caller that has told others the cycle's id already. */
  cycleId?: string;
}

const POLL_SECONDS = 0.2;
const LONGEST_HEARTBEAT_MS = 1000;

/** Runs a cycle's steps as the only cycle of its group. If they fail, the cycle's record says why. */
export async function withLease<Outcome extends { record: CycleRecord }>(
  groupId: string,
  parts: CycleParts,
  options: LeaseOptions,
  steps: (lease: Lease, supervisor: Supervisor) => Promise<Outcome>,
): Promise<Outcome> {
  const supervisor = new Supervisor(parts, options);
  // Others see by this lock that the process lives, so it is let go last.
  const lock = randomInt(2 ** 48 - 1);
  let locked: Promise<() => Promise<void>> | undefined;
  let lease: Lease | undefined;
  let outcome: Outcome;
  try {
    await supervisor.step('lock', ({ driver }) => (locked = driver.holdLock(lock)));
    lease = await waitForLease(groupId, lock, parts, supervisor, options);
    sendHeartbeats(lease, parts, supervisor);
    const started = performance.now();
    outcome = await steps(lease, supervisor);
    parts.observer?.timed?.('cycle', (performance.now() - started) / 1000);
    parts.observer?.counted?.('matchesSaved', outcome.record.matchesWritten);
    await supervisor.close();
  } catch (error) {
    await supervisor.close(error);
    parts.observer?.failed?.('cycle', error, false);
    // The database may be what failed. The next cycle then records the failure.
    if (lease) await bestEffort(recordFailure(lease, error, parts, supervisor, options), CLEANUP_TIMEOUT_MS);
    if (error instanceof LeaseLostError || error instanceof NotFoundError)
      await bestEffort(pruneDroppedGroups(parts), CLEANUP_TIMEOUT_MS);
    throw error;
  } finally {
    if (locked)
      await bestEffort(
        locked.then((unlock) => unlock()),
        CLEANUP_TIMEOUT_MS,
      );
  }
  await runUpkeep(outcome.record, parts, options.onNote);
  return outcome;
}

/** Waits while another cycle runs, unless its process has died or fallen silent. */
async function waitForLease(
  groupId: string,
  lock: number,
  { settings }: CycleParts,
  supervisor: Supervisor,
  { refit, full, cycleId = randomUUID(), onNote }: LeaseOptions,
): Promise<Lease> {
  const owed = refit ? 'refit' : full ? 'full' : null;
  const request = { groupId, cycleId, owed, lock, timeoutSeconds: settings.leaseTimeout } as const;
  for (let tries = 0; ; tries++) {
    const lease = await supervisor.step('lease', (database) => takeLease(database, request));
    if (lease) return lease;
    if (tries === 0) {
      onNote?.({
        level: 'info',
        code: 'waiting-for-cycle',
        message: 'Another cycle of this group is running. Waiting for it.',
      });
    }
    await sleepSeconds(POLL_SECONDS, supervisor.signal);
  }
}

/** Tells the database that the cycle lives, and how far it is. A heartbeat that finds the lease lost stops the cycle. */
function sendHeartbeats(lease: Lease, { database, settings, onStep }: CycleParts, supervisor: Supervisor): void {
  const reserved = database.for({ reservedFor: 'heartbeats' });
  const beat = async (): Promise<void> => {
    await onStep?.('heartbeat', 'before');
    if (!(await renewLease(reserved, lease, supervisor))) supervisor.abort(new LeaseLostError());
  };
  // The cycle's own steps notice a database that is away.
  const timer = setTimeout(
    () =>
      void beat()
        .catch(() => {})
        .then(() => timer.refresh()),
    Math.min(LONGEST_HEARTBEAT_MS, (settings.leaseTimeout * 1000) / 4),
  ).unref();
  supervisor.defer(() => clearTimeout(timer));
}

function recordFailure(
  lease: Lease,
  error: unknown,
  { database }: CycleParts,
  { kind, notes }: Supervisor,
  { signal }: Listeners,
): Promise<unknown> {
  if (signal?.aborted) return failCycle(database, lease, { kind, notes, error: 'stopped', stillOwed: true });
  // A refit that cannot succeed must not stand in the way of every later cycle.
  const stillOwed = isTransient(error) || error instanceof LeaseLostError;
  return failCycle(database, lease, {
    kind,
    notes,
    error: error instanceof Error ? error : new Error(String(error)),
    stillOwed,
  });
}
