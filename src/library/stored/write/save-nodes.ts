import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { checkGroupSize, inBatches, markImporting, type NodeJson, upsertNodes } from '../../../store/write-nodes.js';
import type { ImportOptions } from '../../api/group.js';
import type { ImportReport } from '../../api/records.js';
import type { Write } from './place-nodes.js';

/** A table updates the columns that it has. Records replace all of a node's values, and so does `replace`. */
export async function saveNodes(
  session: Session,
  { group, created }: { group: GroupRow; created: boolean },
  writes: Write[],
  { replace, signal, onProgress }: ImportOptions,
): Promise<Pick<ImportReport, 'added' | 'updated' | 'unchanged'>> {
  if (group.model.partition) await markImporting(session);
  const total = writes.reduce((sum, { ids }) => sum + ids.length, 0);
  let [done, added, updated] = [0, 0, 0];
  for (const write of writes) {
    const columns = created || replace || write.part.idsFrom === 'records' ? undefined : write.part.columns;
    for (const batch of inBatches(nodesOf(write))) {
      signal?.throwIfAborted();
      const written = await upsertNodes(session, group.id, write.side, batch, columns);
      added += written.added;
      updated += written.updated;
      onProgress?.({ stage: 'save', done: (done += batch.length), total });
    }
  }
  if (added > 0 && !created) await checkGroupSize(session, group.id);
  signal?.throwIfAborted();
  return { added, updated, unchanged: total - added - updated };
}

function* nodesOf({ part, ids, places }: Write): Generator<NodeJson> {
  for (let at = 0; at < ids.length; at++) yield [ids[at], part.metadataAt(places?.[at] ?? at)];
}
