import { Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { checkUnpackedSize } from '../../../core/limit-errors.js';

const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');
const ZIP64_END_OF_DIRECTORY = Buffer.from('PK\x06\x06', 'latin1');
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;

interface Entry {
  isDeflated: boolean;
  checksum: number;
  size: number;
  packedSize: number;
  headerAt: number;
}

/** A zip file in memory, whose entries are streamed within the limit on unpacked size. */
export class ZipArchive {
  private readonly entries = new Map<string, Entry>();
  private unpackedBytes = 0;

  constructor(
    private readonly name: string,
    private readonly file: Buffer,
  ) {
    const end = file.lastIndexOf(END_OF_DIRECTORY);
    if (end === -1) throw new Error('its end is missing');
    let at = file.readUInt32LE(end + 16);
    if (at === IN_ZIP64_FIELD) at = Number(file.readBigUInt64LE(file.lastIndexOf(ZIP64_END_OF_DIRECTORY, end) + 48));
    while (file.readUInt32LE(at) === DIRECTORY_ENTRY) at = this.readEntry(at);
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  async *read(path: string): AsyncIterable<Buffer> {
    const { file } = this;
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw new Error(`it lacks ${path}`);
    checkUnpackedSize(this.name, file.length, (this.unpackedBytes += entry.size));
    const start = entry.headerAt + 30 + file.readUInt16LE(entry.headerAt + 26) + file.readUInt16LE(entry.headerAt + 28);
    const packed = file.subarray(start, start + entry.packedSize);
    const chunks = entry.isDeflated ? createInflateRaw({ chunkSize: 2 ** 18 }).end(packed) : Readable.from([packed]);
    let size = 0;
    let checksum = 0;
    for await (const chunk of chunks as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > entry.size) throw new Error(`${path} unpacks to more than its stated size`);
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.checksum) throw new Error(`${path} fails its checksum`);
  }

  private readEntry(at: number): number {
    const { file } = this;
    const extraAt = at + 46 + file.readUInt16LE(at + 28);
    const extraEnd = extraAt + file.readUInt16LE(at + 30);
    let wideAt = extraAt;
    while (wideAt < extraEnd && file.readUInt16LE(wideAt) !== 1) wideAt += 4 + file.readUInt16LE(wideAt + 2);
    wideAt -= 4;
    // Zip64 holds the fields that did not fit in an extra field, in this order.
    const [size, packedSize, headerAt] = [24, 20, 42].map((offset) => {
      const value = file.readUInt32LE(at + offset);
      return value === IN_ZIP64_FIELD ? Number(file.readBigUInt64LE((wideAt += 8))) : value;
    });
    const path = file
      .toString('utf8', at + 46, extraAt)
      .replaceAll('\\', '/')
      .toLowerCase();
    const isDeflated = file.readUInt16LE(at + 10) !== 0;
    this.entries.set(path, { isDeflated, checksum: file.readUInt32LE(at + 16), size, packedSize, headerAt });
    return extraEnd + file.readUInt16LE(at + 32);
  }
}
