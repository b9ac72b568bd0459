import { randomUUID } from 'node:crypto';
import { open, unlink } from 'node:fs/promises';
import { join } from 'node:path';

/** Reads all pages into a file before it yields the first, so that a slow reader does not hold up their source. */
export async function* spooled(pages: AsyncIterable<Buffer>, directory: string): AsyncGenerator<Buffer> {
  const path = join(directory, `spool-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    // Without a name, the file cannot outlive the process.
    await unlink(path);
    const lengths: number[] = [];
    for await (const page of pages) {
      await file.appendFile(page);
      lengths.push(page.length);
    }
    let position = 0;
    for (const length of lengths) {
      yield (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
      position += length;
    }
  } finally {
    await file.close();
  }
}
