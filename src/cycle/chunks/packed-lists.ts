import { listDepth } from '../../repair/repair.js';
import type { StoredList } from '../../store/cycle/fetch-lists.js';
import { ChunkPacker, type PackedChunk } from '../../store/cycle/staging.js';
import { ENTRY_BYTES, entryCount, keyAt, scoreAt, writeEntries } from '../../store/list-entries.js';
import type { ListChunk } from '../../lists/chunk.js';
import type { Side } from '../../core/node-table.js';
import type { LoadedGroup } from '../../loading/loaded-group.js';

/** Lists by row, as the search gives them, to lists by key, as they are stored. */
export function packLists(
  { snapshot, keys }: LoadedGroup,
  firstSlot: number,
  index: number,
  chunks: ListChunk[],
): PackedChunk {
  const packer = new ChunkPacker(firstSlot, snapshot.model.topK, {
    lists: chunks.reduce((sum, { owners }) => sum + owners.length, 0),
    entries: chunks.reduce((sum, { owners, offsets }) => sum + offsets[owners.length], 0),
  });
  const words = new Int32Array(2 * listDepth(snapshot.model.topK));
  const entries = new Uint8Array(words.buffer);
  for (const { side, owners, offsets, partners, scores, floors } of chunks) {
    const [ownerKeys, partnerKeys] = [keys.byRow[side], keys.byRow[snapshot.partnerSide(side)]];
    for (let list = 0; list < owners.length; list++) {
      const [start, end] = [offsets[list], offsets[list + 1]];
      writeEntries(words, partnerKeys, partners.subarray(start, end), scores.subarray(start, end));
      packer.add(ownerKeys[owners[list]], floors[list], entries.subarray(0, (end - start) * ENTRY_BYTES));
    }
  }
  return packer.finish(index);
}

export function unpackLists({ snapshot, keys }: LoadedGroup, side: Side, stored: StoredList[]): ListChunk {
  const rowOf = (of: Side, key: number): number => {
    const row = keys.rowOf(of, key);
    if (row === undefined) throw new Error(`A stored list names the key ${key}, which no published node has.`);
    return row;
  };
  const offsets = new Int32Array(stored.length + 1);
  stored.forEach(({ entries }, list) => (offsets[list + 1] = offsets[list] + entryCount(entries)));
  const [partners, scores] = [new Int32Array(offsets[stored.length]), new Int32Array(offsets[stored.length])];
  const partnerSide = snapshot.partnerSide(side);
  stored.forEach(({ entries }, list) => {
    for (let at = 0; at < entryCount(entries); at++) {
      partners[offsets[list] + at] = rowOf(partnerSide, keyAt(entries, at));
      scores[offsets[list] + at] = scoreAt(entries, at);
    }
  });
  const owners = Int32Array.from(stored, ({ key }) => rowOf(side, key));
  return { side, owners, offsets, partners, scores, floors: Float64Array.from(stored, ({ floor }) => floor) };
}
