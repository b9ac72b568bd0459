import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { checkUnpackedSize } from '../../../core/limit-errors.js';

/** A zip file in memory, whose entries are streamed within the limit on unpacked size. */
export class ZipArchive {
  private readonly entries = new Map<string, Entry>();
  private unpackedBytes = 0;

  private constructor(
    private readonly name: string,
    private readonly zip: ZipFile,
  ) {}

  static async open(name: string, file: Buffer): Promise<ZipArchive> {
    const archive = new ZipArchive(name, await fromBufferPromise(file));
    for await (const entry of archive.zip.eachEntry()) archive.entries.set(entry.fileName.toLowerCase(), entry);
    return archive;
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  /** yauzl holds an entry to its stated size, but checks no checksum. */
  async *read(path: string): AsyncIterable<Buffer> {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw new Error(`it lacks ${path}`);
    checkUnpackedSize(this.name, this.zip.fileSize, (this.unpackedBytes += entry.uncompressedSize));
    let checksum = 0;
    for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error(`${path} fails its checksum`);
  }
}
