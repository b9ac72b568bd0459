import { CopyReader } from '../connection/binary-copy.js';
import type { Session } from '../connection/database.js';
import type { GroupState } from './group-state.js';

export interface StoredList {
  key: number;
  floor: number;
  /** The listed entries, then the spares. */
  entries: Uint8Array;
}

/** The published lists of the given nodes, in their order. */
export async function fetchLists(session: Session, { firstSlot }: GroupState, keys: Int32Array): Promise<StoredList[]> {
  const reader = new CopyReader(
    await session.copyOut(`
      select key, l.floor, l.listed || l.spares
      from unnest('{${keys.join()}}'::integer[]) with ordinality as wanted (key, place)
      cross join lateral (select * from matchloom.lists where slot = ${firstSlot} + key offset 0) l
      order by place`),
  );
  const lists: StoredList[] = [];
  while (reader.nextRow()) lists.push({ key: reader.integer(), floor: reader.double(), entries: reader.bytes() });
  return lists;
}

/** The floor of each published list, beside its node's key. */
export async function fetchFloors(
  session: Session,
  { firstSlot, nextKey }: GroupState,
): Promise<{ keys: Int32Array; floors: Float64Array }> {
  // Packed into one value, since a row each would cost more than the scan.
  const reader = new CopyReader(
    await session.copyOut(`
      select coalesce(string_agg(int4send((slot - ${firstSlot})::integer) || float8send(floor), ''), '')
      from matchloom.lists where slot >= ${firstSlot} and slot < ${firstSlot + nextKey}`),
  );
  reader.nextRow();
  const { buffer, byteOffset, length } = reader.bytes();
  const packed = new DataView(buffer, byteOffset, length);
  const [keys, floors] = [new Int32Array(length / 12), new Float64Array(length / 12)];
  for (let at = 0; at < keys.length; at++) {
    keys[at] = packed.getInt32(12 * at);
    floors[at] = packed.getFloat64(12 * at + 4);
  }
  return { keys, floors };
}
