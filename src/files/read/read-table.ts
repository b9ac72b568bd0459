import { InputError } from '../../core/errors.js';
import type { OnNote } from '../../core/notes.js';
import type { ReadOptions } from '../../core/read-options.js';
import type { Table } from '../../core/table.js';
import { damagedFile, fileBytes, gunzipped, inChunks, peek, type Watch, wholeFile } from './byte-stream.js';
import { readCsv } from './csv/read-csv.js';
import { decodeText, type TextPiece } from './decode-text.js';
import type { GridOptions } from './grid/grid.js';
import { readJson } from './json.js';
import { refuseOtherFormats, refuseOtherText } from './other-formats.js';
import type { TableContent } from './table-builder.js';

export interface TableBytes {
  /** What messages call it. */
  name: string;
  bytes: AsyncIterable<Uint8Array> | Uint8Array;
  /** Tells JSON from CSV, where the content alone should not. */
  format?: 'csv' | 'tsv' | 'json' | 'jsonl' | 'xlsx' | 'parquet';
}

export interface TableOptions extends Omit<ReadOptions, 'rightSheet'>, TableContent, Watch {
  onNote?: OnNote;
}

/** Reads a file, or standard input for `-`. The format is told by the content, since names often mislead. */
export async function readTable(source: string | TableBytes, given: TableOptions = {}): Promise<Table> {
  const options = { ...given, onNote: given.onNote ?? (() => {}) };
  const { name, bytes: raw, format } = typeof source === 'string' ? fromPath(source, options) : source;
  checkReadOptions(options);

  let { head, bytes } = await peek(inChunks(raw, typeof source === 'string' ? {} : options));
  if (head.toString('hex', 0, 2) === '1f8b') ({ head, bytes } = await peek(gunzipped(name, bytes)));
  try {
    refuseOtherFormats(name, head);
    const magic = head.toString('latin1', 0, 5);
    if (magic.startsWith('PK\x03\x04')) return await readPacked(name, 'xlsx', bytes, options);
    if (options.sheet !== undefined) throw noSheets(name);
    if (magic === 'PAR1\x15') return await readPacked(name, 'Parquet', bytes, options);
    return await readText({ name, format }, decodeText(name, bytes, options), options);
  } finally {
    await bytes.close();
  }
}

/** A file in memory, so that a stream can be read once for each of two sheets. */
export async function heldFile(source: string | TableBytes, watch: Watch): Promise<{ name: string; bytes: Buffer }> {
  const { name, bytes } = typeof source === 'string' ? fromPath(source, watch) : source;
  return { name, bytes: await wholeFile(name, inChunks(bytes, { signal: watch.signal })) };
}

async function readText(
  { name, format }: Omit<TableBytes, 'bytes'>,
  pieces: AsyncGenerator<TextPiece>,
  options: GridOptions,
): Promise<Table> {
  const first = (await pieces.next()).value as TextPiece;
  refuseOtherText(name, first.text);
  // A CSV header may start with a bracket too: [id],[name].
  const isJson = format ? format.startsWith('json') : /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[[{\]]|$))/.test(first.text);
  return (isJson ? readJson : readCsv)(name, first, pieces, options);
}

async function readPacked(
  name: string,
  format: 'xlsx' | 'Parquet',
  bytes: AsyncIterable<Buffer>,
  options: GridOptions,
): Promise<Table> {
  const file = await wholeFile(name, bytes);
  const read =
    format === 'xlsx'
      ? (await import('./xlsx/read-xlsx.js')).readXlsx
      : (await import('./parquet/read-parquet.js')).readParquet;
  try {
    return await read(name, file, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw damagedFile(name, format, error);
  }
}

function fromPath(path: string, watch: Watch): TableBytes {
  return {
    name: path === '-' ? 'standard input' : path,
    bytes: fileBytes(path, watch),
    format: /\.(?:json|jsonl|ndjson)(?:\.gz)?$/i.test(path) ? 'json' : undefined,
  };
}

/** In plain JavaScript, `header: 'no'` would otherwise mean yes. */
function checkReadOptions({ header, encoding, sheet }: TableOptions): void {
  const isText = (value: unknown): boolean => value === undefined || typeof value === 'string';
  if ((header === undefined || typeof header === 'boolean') && isText(encoding) && isText(sheet)) return;
  throw new InputError({
    code: 'bad-argument',
    problem: 'An option for reading files has the wrong type.',
    fix: 'Give true or false as `header`, and text as `encoding` and `sheet`.',
  });
}

function noSheets(name: string): InputError {
  return new InputError({
    code: 'no-such-sheet',
    problem: `${name} is no workbook, so it has no sheets.`,
    fix: 'Name no sheet for it.',
  });
}
