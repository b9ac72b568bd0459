import type { LoadedGroup } from '../../loading/loaded-group.js';
import { planRepair } from '../../repair/repair.js';
import { fetchChanges, revisionAt } from '../../store/cycle/fetch-taken.js';
import type { Cycle } from '../cycle.js';
import type { Floors } from './floors.js';

/** Moves the group from its published revision to its claimed one, and says which lists that touches. */
export async function applyClaim(cycle: Cycle, group: LoadedGroup, floors: Floors): ReturnType<typeof planRepair> {
  const { snapshot, keys, cells } = group;
  const { state } = cycle;
  const changes = await cycle.fetch((session) => fetchChanges(session, state, state.publishedRevision, 'claimed'));
  const changed = changes.nodes.filter(({ side }) => snapshot.sides.includes(side));
  const nodes = changed.map(({ side, id, metadata }) => {
    cells.forget(side, id);
    return {
      side,
      id,
      cells: metadata === undefined ? undefined : cells.read(snapshot.nodes[side], side, id, metadata),
    };
  });

  const repair = await planRepair(snapshot, { ...changes, nodes }, floors, cycle.supervisor.signal);
  for (const { side, id, key } of changed) {
    const row = snapshot.nodes[side].rowOf(id);
    if (row !== undefined) keys.set(side, row, key);
  }
  group.revision = revisionAt(state, 'claimed');
  return repair;
}
