import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OnNote } from '../core/notes.js';
import type { CycleKind } from '../store/cycle-record.js';
import { LeaseLostError, renewLease, takeLease, type Lease, type LeaseRequest } from '../store/cycle/lease.js';
import type { CycleParts } from './parts.js';
import type { Supervisor } from './supervisor.js';

const POLL_MS = 200;
const LONGEST_HEARTBEAT_MS = 1000;

/** One cycle's turn at a group. While it lasts, the database hears that the cycle lives, and how far it is. */
export class Turn {
  kind: CycleKind | undefined;
  private readonly heartbeat: NodeJS.Timeout;
  private isBeating = false;

  /** Waits while another cycle runs, unless its process has died or fallen silent. */
  static async take(
    request: Pick<LeaseRequest, 'groupId' | 'cycleId' | 'owed'>,
    parts: CycleParts,
    supervisor: Supervisor,
    onNote?: OnNote,
  ): Promise<Turn> {
    const { database, settings } = parts;
    const lock = randomInt(2 ** 48 - 1);
    const unlock = await supervisor.poll(() => database.driver.holdLock(lock));
    try {
      for (let tries = 0; ; tries++) {
        const lease = await supervisor.poll(() =>
          takeLease(database, { ...request, lock, timeoutSeconds: settings.leaseTimeout }),
        );
        if (lease) return new Turn(lease, unlock, parts, supervisor);
        if (tries === 0)
          onNote?.({
            level: 'info',
            code: 'waiting-for-cycle',
            message: 'Another cycle of this group is running. Waiting for it.',
          });
        // The other cycle has its own watchdog.
        supervisor.excuse();
        await sleep(POLL_MS);
      }
    } catch (error) {
      void unlock();
      throw error;
    }
  }

  private constructor(
    readonly lease: Lease,
    private readonly unlock: () => Promise<void>,
    private readonly parts: CycleParts,
    private readonly supervisor: Supervisor,
  ) {
    const everyMs = Math.min(LONGEST_HEARTBEAT_MS, (parts.settings.leaseTimeout * 1000) / 4);
    this.heartbeat = setInterval(() => void this.beat(), everyMs);
  }

  end(): Promise<void> {
    clearInterval(this.heartbeat);
    return this.unlock();
  }

  private async beat(): Promise<void> {
    if (this.isBeating) return;
    this.isBeating = true;
    // The cycle's own steps notice a database that is away.
    const isHeld = await renewLease(this.parts.database, this.lease, this.kind, this.supervisor.progress).catch(
      () => true,
    );
    this.isBeating = false;
    if (!isHeld) this.supervisor.stop(new LeaseLostError());
  }
}
