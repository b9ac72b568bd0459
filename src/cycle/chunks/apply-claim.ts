import { loadChanges, recordChanges } from '../../loading/load-changes.js';
import type { LoadedGroup } from '../../loading/loaded-group.js';
import { planRepair } from '../../repair/repair.js';
import type { Cycle } from '../cycle.js';
import type { Floors } from './floors.js';

/** Moves the group from its published revision to its claimed one, and says which lists that touches. */
export async function applyClaim(cycle: Cycle, group: LoadedGroup, floors: Floors): ReturnType<typeof planRepair> {
  const changes = await loadChanges(cycle, group, 'claimed');
  const repair = await planRepair(group.snapshot, changes, floors, cycle.signal);
  recordChanges(group, changes);
  return repair;
}
