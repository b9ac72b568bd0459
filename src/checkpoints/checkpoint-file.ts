import { crc32 } from 'node:zlib';
import { open, type RootDatabase } from 'lmdb';
import { PRIVATE_FILE } from '../core/private-files.js';
import type { PackedChunk } from '../store/cycle/staging.js';

/** A value is a checksum of the rest, then the chunk's index, its count of lists, its batch and its rows. */
const HEADER_BYTES = 20;

/** One LMDB file of finished chunks. LMDB does not notice a flipped byte, so each value has a checksum. */
export class CheckpointFile {
  private readonly lmdb: RootDatabase<Buffer, number>;

  constructor(path: string, readOnly: boolean) {
    // What the system has not written when it crashes fails the checksum, and costs only time.
    const options = {
      encoding: 'binary',
      keyEncoding: 'uint32',
      noSync: true,
      overlappingSync: false,
      permissionsMode: PRIVATE_FILE,
    } as const;
    this.lmdb = open({ path, readOnly, noSubdir: true, ...options });
  }

  indexes(): number[] {
    return [...this.lmdb.getKeys()];
  }

  put({ index, lists, batch, rows }: PackedChunk): void {
    const value = Buffer.allocUnsafe(HEADER_BYTES + rows.length);
    value.writeUInt32LE(index, 4);
    value.writeUInt32LE(lists, 8);
    value.writeDoubleLE(batch, 12);
    value.set(rows, HEADER_BYTES);
    value.writeUInt32LE(crc32(value.subarray(4)));
    this.lmdb.putSync(index, value);
  }

  /** Undefined if the chunk is absent or damaged. */
  get(index: number): PackedChunk | undefined {
    const value = this.lmdb.getBinary(index);
    if (!value || value.length < HEADER_BYTES) return undefined;
    if (value.readUInt32LE() !== crc32(value.subarray(4)) || value.readUInt32LE(4) !== index) return undefined;
    return { index, lists: value.readUInt32LE(8), batch: value.readDoubleLE(12), rows: value.subarray(HEADER_BYTES) };
  }

  close(): Promise<void> {
    return this.lmdb.close();
  }
}
