import { open } from 'node:fs/promises';
import { addAbortSignal, pipeline, type Readable } from 'node:stream';
import { InputError, MatchloomError } from '../../core/errors.js';
import type { OnProgress } from '../../core/notes.js';
import { fileError } from '../file-error.js';
import { checkUnpackedSize } from '../../core/limit-errors.js';

const CHUNK_BYTES = 2 ** 19;
/** Enough to tell an encoding by, and little enough to do so in a few dozen milliseconds. */
const BLOCK_BYTES = 2 ** 20;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

/** The bytes of a file, or of standard input for `-`. */
export async function* fileBytes(path: string, watch: Watch): AsyncIterable<Buffer> {
  try {
    let stream: Readable;
    let total: number | undefined;
    if (path === '-') stream = process.stdin;
    else {
      const file = await open(path);
      total = (await file.stat()).size || undefined;
      stream = file.createReadStream({ highWaterMark: CHUNK_BYTES });
    }
    yield* inChunks(watch.signal ? addAbortSignal(watch.signal, stream) : stream, watch, total);
  } catch (error) {
    watch.signal?.throwIfAborted();
    throw fileError(error, 'read', path);
  }
}

/** Cuts large chunks, so that a limit or an abort is noticed early. */
export async function* inChunks(
  bytes: AsyncIterable<Uint8Array> | Uint8Array,
  { signal, onProgress }: Watch,
  total?: number,
): AsyncIterable<Buffer> {
  let done = 0;
  for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
    for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
      signal?.throwIfAborted();
      const length = Math.min(CHUNK_BYTES, chunk.length - at);
      yield Buffer.from(chunk.buffer, chunk.byteOffset + at, length);
      onProgress?.({ stage: 'read', done: (done += length), total });
    }
  }
}

/** Large blocks that end between two characters: no byte under 0x30 starts or continues one of several bytes. */
export async function* inBlocks(bytes: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let held: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    held.push(chunk);
    if ((size += chunk.length) < BLOCK_BYTES) continue;
    const all = joined(held);
    const cut = all.lastIndexOf('\n') + 1 || all.findLastIndex((byte) => byte < 0x30) + 1 || size;
    yield all.subarray(0, cut);
    held = [all.subarray(cut)];
    size -= cut;
  }
  yield joined(held);
}

type Bytes = AsyncIterable<Buffer> & { close(): Promise<unknown> };

/** The first few bytes of a stream, and the whole stream still to be read. */
export async function peek(stream: AsyncIterable<Buffer>): Promise<{ head: Buffer; bytes: Bytes }> {
  const iterator = stream[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (head.length < 8) {
    const next = await iterator.next();
    if (next.done) break;
    head = joined([head, next.value]);
  }
  async function* whole(): AsyncIterable<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, bytes: Object.assign(whole(), { close: async () => iterator.return?.() }) };
}

function joined(chunks: Buffer[]): Buffer {
  const filled = chunks.filter((chunk) => chunk.length > 0);
  return filled.length === 1 ? filled[0] : Buffer.concat(filled);
}

/** For the formats whose index is at the end. */
export async function wholeFile(name: string, bytes: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    checkUnpackedSize(name, size, size);
    chunks.push(chunk);
  }
  return joined(chunks);
}

export async function* gunzipped(name: string, packed: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const { createGunzip } = await import('node:zlib');
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let unpackedBytes = 0;
  try {
    // An error of either stream comes out of the loop.
    for await (const chunk of pipeline(packed, gunzip, () => {}) as AsyncIterable<Buffer>) {
      checkUnpackedSize(name, gunzip.bytesWritten, (unpackedBytes += chunk.length));
      yield chunk;
    }
  } catch (error) {
    const isZlibError = String((error as NodeJS.ErrnoException).code).startsWith('Z_');
    throw isZlibError ? damagedFile(name, 'gzip', error) : error;
  }
}

export function damagedFile(name: string, format: string, cause: unknown): MatchloomError {
  if (cause instanceof MatchloomError) return cause;
  return new InputError({
    code: 'damaged-file',
    problem: `${name} cannot be read as ${format}: ${cause instanceof Error ? cause.message : String(cause)}.`,
    fix: 'It may be damaged or cut short. Copy or save it again, or save it as CSV.',
    cause,
  });
}
