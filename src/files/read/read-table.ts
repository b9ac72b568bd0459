import { InputError } from '../../core/errors.js';
import type { OnNote } from '../../core/notes.js';
import type { ReadOptions } from '../../core/read-options.js';
import { damagedFile, fileBytes, gunzipped, inChunks, peek, type Watch, wholeFile } from './byte-stream.js';
import { decodeText } from './decode-text.js';
import { noteOddHeader } from './odd-header.js';
import { noteOddRows } from './odd-rows.js';
import { CsvReader } from './csv.js';
import { JsonReader } from './json.js';
import { TableBuilder } from './table-builder.js';
import type { Table } from '../../core/table.js';

export interface TableBytes {
  /** What messages call it. */
  name: string;
  bytes: AsyncIterable<Uint8Array> | Uint8Array;
  /** Tells JSON from CSV, where the content alone should not. */
  format?: 'csv' | 'tsv' | 'json' | 'jsonl' | 'xlsx' | 'parquet';
}

export interface TableOptions extends Omit<ReadOptions, 'rightSheet'>, Watch {
  onNote?: OnNote;
  /** The rows are entries of lists, not nodes, so a text file may have many more. */
  holdsLists?: boolean;
  /** The rows are pairs of ids, so none is taken for totals or units, and the first is never called unclear. */
  holdsPairs?: boolean;
}

/** Files that people mistake for tables, by their first bytes in hex. */
const OTHER_FORMATS: [magic: string, name: string][] = [
  ['d0cf11e0', 'an old .xls workbook, or one with a password'],
  ['25504446', 'a PDF'],
  ['89504e47', 'an image'],
  ['ffd8ff', 'an image'],
  ['53514c6974652066', 'an SQLite database'],
  ['4152524f5731', 'an Arrow file'],
  ['28b52ffd', 'compressed with zstd'],
  ['fd377a585a', 'compressed with xz'],
  ['425a683931', 'compressed with bzip2'],
  ['377abcaf', 'a 7z archive'],
  ['1f8b', 'gzipped twice'],
];

/** Reads a file, or standard input for `-`. The format is told by the content, since names often mislead. */
export async function readTable(source: string | TableBytes, options: TableOptions = {}): Promise<Table> {
  const { onNote = () => {} } = options;
  const table = await readAnyFormat(source, { ...options, onNote });
  noteOddHeader(table, onNote);
  noteOddRows(table, onNote);
  return table;
}

/** A file in memory, so that a stream can be read once for each of two sheets. */
export async function heldFile(source: string | TableBytes, watch: Watch): Promise<{ name: string; bytes: Buffer }> {
  const { name, bytes } = typeof source === 'string' ? fromPath(source, watch) : source;
  return { name, bytes: await wholeFile(name, inChunks(bytes, { signal: watch.signal })) };
}

async function readAnyFormat(source: string | TableBytes, options: TableOptions & { onNote: OnNote }): Promise<Table> {
  const { name, bytes: raw, format } = typeof source === 'string' ? fromPath(source, options) : source;
  const { onNote } = options;

  let { head, bytes } = await peek(inChunks(raw, typeof source === 'string' ? {} : options));
  if (head.toString('hex', 0, 2) === '1f8b') ({ head, bytes } = await peek(gunzipped(name, bytes)));

  const magic = head.toString('latin1', 0, 5);
  if (magic.startsWith('PK\x03\x04') || magic === 'PAR1\x15')
    return readPacked(name, await wholeFile(name, bytes), options);

  const table = new TableBuilder(name, options.holdsLists);
  let reader: CsvReader | JsonReader | undefined;
  for await (const piece of decodeText(name, bytes, onNote)) {
    if (!reader) refuseOtherFormats(name, head, piece.text);
    reader ??= isJson(piece.text, format) ? new JsonReader(table, onNote) : new CsvReader(table, piece, onNote);
    reader.read(piece);
  }
  return table;
}

async function readPacked(name: string, file: Buffer, { onNote, signal }: Watch & { onNote: OnNote }): Promise<Table> {
  const isXlsx = file.toString('latin1', 0, 2) === 'PK';
  try {
    if (isXlsx) return await (await import('./xlsx/read-xlsx.js')).readXlsx(name, file, onNote, signal);
    return await (await import('./parquet.js')).readParquet(name, file, signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw damagedFile(name, isXlsx ? 'xlsx' : 'Parquet', error);
  }
}

function fromPath(path: string, watch: Watch): TableBytes {
  return {
    name: path === '-' ? 'standard input' : path,
    bytes: fileBytes(path, watch),
    format: /\.(?:json|jsonl|ndjson)(?:\.gz)?$/i.test(path) ? 'json' : undefined,
  };
}

function isJson(text: string, format: TableBytes['format']): boolean {
  // A CSV header may start with a bracket too: [id],[name].
  return format ? format.startsWith('json') : /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[[{\]]|$))/.test(text);
}

function refuseOtherFormats(name: string, head: Buffer, text: string): void {
  const start = head.toString('hex', 0, 8);
  const other = OTHER_FORMATS.find(([magic]) => start.startsWith(magic))?.[1] ?? otherText(text.slice(0, 2048));
  if (other)
    throw new InputError({
      code: 'unknown-format',
      problem: `${name} is ${other}, so it cannot be read as a table.`,
      fix: 'Save the table as CSV, TSV, JSON, JSON Lines, xlsx or Parquet. Text may be gzipped.',
    });
}

function otherText(start: string): string | undefined {
  if (/^\s*<(?:\?xml|!doctype|html|table)\b/i.test(start)) return 'HTML or XML';
  // oxlint-disable-next-line no-control-regex
  const controls = new Set(start.match(/[\0-\x08\x0e-\x1f]/g));
  return controls.size > 12 ? 'not text' : undefined;
}
