import type { OnNote } from '../core/notes.js';
import type { CycleRecord } from '../store/cycle-record.js';
import { pruneFeeds } from '../store/feed.js';
import { droppedAmong, pruneHistory, pruneStaging, vacuumEmbedded, vacuumBloatedTables } from '../store/upkeep.js';
import type { CycleParts } from './parts.js';
import { problemOf } from './supervisor.js';

/** Deletes the checkpoints of groups that were dropped on another machine, or while their cycle ran. */
export async function pruneDroppedGroups({ database, checkpoints }: CycleParts): Promise<void> {
  const groupIds = await checkpoints.groupIds();
  if (groupIds.length === 0) return;
  for (const id of await droppedAmong(database, groupIds)) if (id !== '') await checkpoints.prune(id);
}

/** Prunes and vacuums after a cycle. Its lists are published, so a fault here is only a warning. */
export async function runUpkeep({ groupId, kind }: CycleRecord, parts: CycleParts, onNote?: OnNote): Promise<void> {
  const { database, settings, checkpoints } = parts;
  try {
    await parts.onStep?.('upkeep', 'before');
    await checkpoints.prune(groupId);
    await pruneDroppedGroups(parts);
    await pruneHistory(database, settings.retention);
    await pruneFeeds(database, settings.retention);
    if (kind === 'full') await pruneStaging(database);
    if (database.driver.embedded) await vacuumEmbedded(database);
    // What a full cycle leaves on a server can wait for its autovacuum.
    else if (kind === 'incremental') await vacuumBloatedTables(database);
  } catch (error) {
    parts.observer?.upkeepFailed?.(error);
    onNote?.({
      level: 'warning',
      code: 'upkeep-failed',
      message: `The lists are published, but pruning or vacuuming failed: ${problemOf(error)}`,
    });
  }
}
