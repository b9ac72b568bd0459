import { catchUp } from '../store/follow/catch-up.js';
import { followNames, mendTriggers, readFollows } from '../store/follow/follows.js';
import { isLockFault } from '../store/follow/locks.js';
import type { Database } from '../store/connection/database.js';
import { sqlState } from '../store/connection/faults.js';
import type { CycleParts } from './parts.js';
import type { Supervisor } from './supervisor.js';

/** A cycle does not wait long for a busy table. The group's status tells what is still missing. */
const MENDING_SECONDS = 2;

/** Brings the nodes and exclusions up to date with the relations that the group follows, for the claim to take. */
export async function catchUpFollows(
  groupId: string,
  { database }: CycleParts,
  supervisor: Supervisor,
  full: boolean,
): Promise<void> {
  if (database.driver.embedded) return;
  let done = 0;
  const onKeys = (count: number): void => supervisor.advance({ stage: 'read', done: (done += count) });
  await supervisor.step('catch-up', async (stoppable) => {
    if (full) await mendAll(stoppable, groupId);
    for (const follow of await followNames(stoppable, groupId)) {
      const failure = await catchUp(stoppable, follow, { full, onKeys });
      if (failure === undefined) continue;
      supervisor.note({
        level: 'warning',
        code: 'follow-broken',
        message: `A followed relation cannot be read, so its changes wait: ${failure}.`,
        fix: "The group's status says how to mend it.",
      });
    }
  });
}

async function mendAll(database: Database, groupId: string): Promise<void> {
  for (const follow of await readFollows(database, groupId)) {
    await mendTriggers(database, follow, MENDING_SECONDS).catch((error: unknown) => {
      // Such as a function that someone has dropped.
      if (!isLockFault(error) && !sqlState(error)?.startsWith('42')) throw error;
    });
  }
}
