/** A stored list is a run of entries: the partner's key, then the score in millionths, both little-endian. */
export const ENTRY_BYTES = 8;

export function entryCount(entries: Uint8Array): number {
  return entries.length / ENTRY_BYTES;
}

export function keyAt(entries: Uint8Array, index: number): number {
  return integerAt(entries, index * ENTRY_BYTES);
}

export function scoreAt(entries: Uint8Array, index: number): number {
  return integerAt(entries, index * ENTRY_BYTES + 4);
}

export function writeEntry(entries: DataView, index: number, key: number, score: number): void {
  entries.setInt32(index * ENTRY_BYTES, key, true);
  entries.setInt32(index * ENTRY_BYTES + 4, score, true);
}

function integerAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}
