import { fetchFloors } from '../store/cycle/fetch-lists.js';
import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { Source } from '../loading/load-nodes.js';
import { loadGroup, type LoadedGroup } from '../loading/loaded-group.js';

export type Floors = Record<Side, Float64Array>;

/** One floor for each row of the snapshot, starting with those of `known`. */
export function floorsFor({ snapshot }: LoadedGroup, known?: Floors): Floors {
  const sized = (side: Side): Float64Array => {
    if (known?.[side].length === snapshot.nodes[side].size) return known[side];
    const floors = new Float64Array(snapshot.nodes[side].size).fill(Infinity);
    if (known) floors.set(known[side]);
    return floors;
  };
  return { left: sized('left'), right: sized('right') };
}

/** The group as published, with its lists' floors: from memory, if this process knows those of the last lists written. */
export async function loadPublished(
  source: Source,
  fitHash: string,
  cached: LoadedGroup | undefined,
): Promise<{ group: LoadedGroup; floors: Floors }> {
  const { state } = source;
  const fetch = (): ReturnType<typeof fetchFloors> => source.fetch((session) => fetchFloors(session, state));
  const known = cached?.floors?.listsToken === state.listsToken ? cached.floors.byRow : undefined;
  const [group, fetched] = await Promise.all([
    loadGroup(source, 'published', fitHash, cached),
    known ? undefined : fetch(),
  ]);
  if (known && group === cached) return { group, floors: floorsFor(group, known) };

  const stored = fetched ?? (await fetch());
  const floors = floorsFor(group);
  for (const side of group.snapshot.sides) {
    stored.keys.forEach((key, index) => {
      const row = group.keys.rowOf(side, key);
      if (row !== undefined) floors[side][row] = stored.floors[index];
    });
  }
  return { group, floors };
}

export function takeFloors(floors: Floors, lists: ListChunk): void {
  lists.owners.forEach((owner, index) => (floors[lists.side][owner] = lists.floors[index]));
}
