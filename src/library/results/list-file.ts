import { checkSheetRows } from '../../core/limit-errors.js';
import { giveWay } from '../../core/long-work/steps.js';
import { ListEncoder } from '../../files/write/list-encoder.js';
import { encodeRows } from '../../files/write/rows.js';
import type { ListChunk } from '../../lists/chunk.js';
import type { FileOptions } from '../api/files.js';
import type { CallOptions } from '../api/input.js';
import type { ListStream } from '../api/runs.js';
import { fileFormatOf } from '../arguments.js';
import { type ExtraColumns, listRows } from './list-rows.js';

type ListFileOptions = FileOptions & CallOptions & { extra?: ExtraColumns };

/** The bytes of a file of lists. All that can be refused is refused before the first. A piece may be overwritten by the next. */
export async function* listBytes(lists: ListStream, options: ListFileOptions): AsyncGenerator<Uint8Array> {
  const { with: wanted = [], extra, signal } = options;
  const format = fileFormatOf(options);

  if (format === 'xlsx' || wanted.length > 0) {
    const held: ListChunk[] = [];
    const forPeople = format === 'xlsx';
    const rows = await listRows(forPeople ? { ...lists, chunks: replay(held) } : lists, { ...options, forPeople });
    if (forPeople) await holdWithinSheet(lists, held);
    return yield* encodeRows(rows, { ...options, format });
  }
  const encoder = new ListEncoder({ ...options, ...lists, format, extraColumns: extra?.names });
  yield encoder.header;
  for await (const chunk of lists.chunks) {
    for (const piece of encoder.encode(chunk, extra?.valuesOf(chunk))) {
      yield piece;
      await giveWay(signal);
    }
  }
}

/** As `listBytes`, in pieces that are the caller's to keep. Closes `lists`. */
export async function* listFile(lists: ListStream, options: ListFileOptions): AsyncGenerator<Uint8Array> {
  try {
    for await (const piece of listBytes(lists, options)) yield Buffer.from(piece);
  } finally {
    await lists.close();
  }
}

async function holdWithinSheet(lists: ListStream, held: ListChunk[]): Promise<void> {
  let rows = 0;
  for await (const chunk of lists.chunks) {
    checkSheetRows((rows += chunk.offsets[chunk.owners.length] - chunk.offsets[0]));
    held.push(chunk);
  }
}

async function* replay(chunks: ListChunk[]): AsyncGenerator<ListChunk> {
  yield* chunks;
}
