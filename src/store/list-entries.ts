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

/** Fills `words` with entries. They are little-endian as it stands: the WebAssembly kernel runs on no other machine. */
export function writeEntries(words: Int32Array, keyOfRow: number[], rows: Int32Array, scores: Int32Array): void {
  for (let at = 0; at < rows.length; at++) {
    words[2 * at] = keyOfRow[rows[at]];
    words[2 * at + 1] = scores[at];
  }
}

/** `keyAt` and `scoreAt` in SQL, for the entry that starts at the byte `at`. */
export function entrySql(entries: string, at: string): { key: string; score: string } {
  const integer = (start: number): string =>
    `(${[0, 1, 2, 3].map((byte) => `(get_byte(${entries}, ${at} + ${start + byte}) << ${8 * byte})`).join(' | ')})`;
  return { key: integer(0), score: integer(4) };
}

function integerAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}
