import type { Database } from './connection/database.js';
import type { EmbeddedDriver } from './connection/embedded/driver.js';
import { vacuumEmbedded } from './upkeep.js';

const MiB = 2 ** 20;

/** How much log must have been written. The bar is higher at the start, where a user waits and a cycle often follows. */
const LEAST_BYTES = { atStart: 128 * MiB, later: 64 * MiB };

const INTERVAL_MS = 2000;

/** Keeps the embedded database level although no cycle runs: now, for short commands, and then whenever it has been used. */
export async function startEmbeddedUpkeep(database: Database): Promise<void> {
  const driver = database.driver as EmbeddedDriver;
  let loansSeen = -1;
  const keepUp = async (leastBytes: number): Promise<void> => {
    if (driver.isClosed) return;
    // A running cycle holds a lock, and vacuums when it ends.
    if (driver.loans !== loansSeen && driver.locks === 0) {
      // A fault, such as a full disk, is the next caller's to meet and report.
      await vacuumEmbedded(database, leastBytes).catch(() => {});
      loansSeen = driver.loans;
    }
    setTimeout(() => void keepUp(LEAST_BYTES.later), INTERVAL_MS).unref();
  };
  await keepUp(LEAST_BYTES.atStart);
}
