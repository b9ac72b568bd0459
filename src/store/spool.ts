import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explainMachineFault } from '../core/machine-faults.js';
import { PRIVATE_FILE } from '../core/private-files.js';

const BYTES_IN_MEMORY = 2 ** 20;

/** Keeps pages between a source that must not wait and a reader that may be slow: the first in memory, the rest in a file. */
export class Spool {
  /** A page, or its length in the file. */
  private readonly entries: (Buffer | number)[] = [];
  private bytes = 0;
  private file: FileHandle | undefined;

  constructor(private readonly directory: string) {}

  async add(page: Buffer): Promise<void> {
    this.bytes += page.length;
    if (this.bytes <= BYTES_IN_MEMORY) return void this.entries.push(page);
    try {
      // A process that uses a server needs no data directory.
      this.file ??= await namelessFile(this.directory).catch(() => namelessFile(tmpdir()));
      await this.file.appendFile(page);
    } catch (error) {
      throw explainMachineFault(error) ?? error;
    }
    this.entries.push(page.length);
  }

  async *pages(): AsyncGenerator<Buffer> {
    let position = 0;
    for (const entry of this.entries) {
      if (typeof entry !== 'number') yield entry;
      else yield (await this.file!.read(Buffer.alloc(entry), 0, entry, (position += entry) - entry)).buffer;
    }
  }

  async close(): Promise<void> {
    await this.file?.close();
  }
}

/** Without a name, the file cannot outlive the process. */
async function namelessFile(directory: string): Promise<FileHandle> {
  const path = join(directory, `spool-${randomUUID()}`);
  const file = await open(path, 'wx+', PRIVATE_FILE);
  await unlink(path);
  return file;
}
