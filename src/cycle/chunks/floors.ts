import type { Side } from '../../core/node-table.js';
import type { LoadedGroup } from '../../loading/loaded-group.js';
import type { Source } from '../../loading/source.js';
import { fetchFloors } from '../../store/cycle/fetch-lists.js';

/** By row, the place in each list's ranking past which nothing is known. */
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

/** From memory, if this process wrote the lists that are published. */
export async function publishedFloors(source: Source, group: LoadedGroup): Promise<Floors> {
  if (group.floors?.listsToken === source.state.listsToken) return floorsFor(group, group.floors.byRow);
  const stored = await source.fetch((session) => fetchFloors(session, source.state));
  const floors = floorsFor(group);
  for (const side of group.snapshot.sides) {
    stored.keys.forEach((key, index) => {
      const row = group.keys.rowOf(side, key);
      if (row !== undefined) floors[side][row] = stored.floors[index];
    });
  }
  return floors;
}
