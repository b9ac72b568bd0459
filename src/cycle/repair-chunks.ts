import { listDepth, planRepair } from '../repair/repair.js';
import { fetchLists } from '../store/cycle/fetch-lists.js';
import { fetchChanges, revisionAt } from '../store/cycle/fetch-taken.js';
import type { Floors } from './floors.js';
import type { Source } from '../loading/load-nodes.js';
import type { LoadedGroup } from '../loading/loaded-group.js';
import { unpackLists } from './packed-lists.js';
import { chunksOf, type Chunk } from './work.js';

/** Mending runs on the main thread, so a chunk is kept to some tens of milliseconds. */
const ENTRIES_A_CHUNK = 100_000;

/** Moves the group from its published revision to its claimed one, and gives the chunks of the lists that this touches. */
export async function repairChunks(
  group: LoadedGroup,
  floors: Floors,
  source: Source,
  { chunkSize, signal }: { chunkSize: number; signal: AbortSignal },
): Promise<Chunk[]> {
  const { snapshot, keys, cells } = group;
  const { state } = source;
  const changes = await source.fetch((session) => fetchChanges(session, state, state.publishedRevision, 'claimed'));
  const changed = changes.nodes.filter(({ side }) => snapshot.sides.includes(side));
  const nodes = changed.map(({ side, id, metadata }) => {
    cells.forget(side, id);
    return {
      side,
      id,
      cells: metadata === undefined ? undefined : cells.read(snapshot.nodes[side], side, id, metadata),
    };
  });

  const repair = await planRepair(snapshot, { ...changes, nodes }, floors, signal);
  for (const { side, id, key } of changed) {
    const row = snapshot.nodes[side].rowOf(id);
    if (row !== undefined) keys.set(side, row, key);
  }
  group.revision = revisionAt(state, 'claimed');

  const depth = listDepth(snapshot.model.topK);
  const size = Math.min(chunkSize || Math.ceil(ENTRIES_A_CHUNK / depth), source.batchSize);
  return snapshot.sides.flatMap((side) => [
    ...chunksOf(group, side, repair.toSearch[side], size),
    ...chunksOf(group, side, repair.toMend[side], size).map(({ owners }) => ({
      side,
      owners,
      async mend() {
        const stored = await source.fetch((session) => fetchLists(session, state, keys.of(side, owners)));
        return repair.mend(unpackLists(group, side, stored), depth);
      },
    })),
  ]);
}
