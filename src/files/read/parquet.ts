import {
  type Compressors,
  type FileMetaData,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { LIMITS } from '../../core/limits.js';
import { type Cell, cellText } from '../../core/cell.js';
import { Column } from '../../core/column.js';
import { checkUnpackedSize, tooManyRows } from '../../core/limit-errors.js';
import { TableBuilder } from './table-builder.js';
import type { Table } from '../../core/table.js';
import { cellFromValue } from '../../core/value-cell.js';

/** What a value takes in a Column, however few bits the file spends on it. */
const BYTES_A_VALUE = 4;
/** pandas saves an index that has no name under this one. */
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** Reads a row group at a time. */
export async function readParquet(name: string, bytes: Buffer, signal?: AbortSignal): Promise<Table> {
  const file = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length) as ArrayBuffer;
  const metadata = parquetMetadata(file);
  checkStatedSizes(name, bytes.length, metadata);

  const table = new TableBuilder(name);
  const columns = parquetSchema(metadata).children.map(({ element }) => {
    const column = new Column();
    table.addColumn(PANDAS_INDEX.test(element.name) ? '' : element.name, column);
    return { key: element.name, column, cellOf: cellReader(element, () => `${name}: row ${table.size + 1}`) };
  });
  const options = { file, metadata, compressors: meteredCompressors(name, bytes.length), parsers: { jsonFromBytes } };
  let textLength = 0;
  for (const { num_rows } of metadata.row_groups) {
    signal?.throwIfAborted();
    const values = new Map(columns.map(({ key }) => [key, [] as unknown[]]));
    await parquetRead({
      ...options,
      rowStart: table.size,
      rowEnd: table.size + Number(num_rows),
      onChunk({ columnName, columnData }) {
        const gathered = values.get(columnName);
        for (const value of columnData as Iterable<unknown>) {
          gathered?.push(value);
          if (typeof value === 'string') textLength += value.length;
        }
      },
    });
    // One entry of a dictionary may fill any number of cells.
    checkUnpackedSize(name, Infinity, textLength);
    const byColumn = columns.map(({ key }) => values.get(key)!);
    if (byColumn.some(({ length }) => length < num_rows)) throw new Error('a column has too few values');
    for (let row = 0; row < num_rows; row++) {
      let length = 0;
      for (let i = 0; i < columns.length; i++) {
        const value = byColumn[i][row];
        const cell = columns[i].cellOf(value);
        table.set(columns[i].column, cell, typeof value === 'string' && cell !== value);
        length += cellText(cell).length;
      }
      table.endRow(table.size + 1, length);
    }
  }
  return table;
}

function checkStatedSizes(name: string, fileBytes: number, { row_groups }: FileMetaData): void {
  if (row_groups.reduce((rows, group) => rows + Number(group.num_rows), 0) > LIMITS.nodesPerGroup)
    throw tooManyRows(name);
  let unpackedBytes = 0;
  for (const { meta_data: chunk } of row_groups.flatMap((group) => group.columns))
    if (chunk)
      unpackedBytes += Math.max(Number(chunk.total_uncompressed_size), BYTES_A_VALUE * Number(chunk.num_values));
  checkUnpackedSize(name, fileBytes, unpackedBytes);
}

/** The sizes in a file's index may be wrong, so pages are counted again before each is unpacked. */
function meteredCompressors(name: string, fileBytes: number): Compressors {
  let unpackedBytes = 0;
  const metered = Object.entries(compressors).map(([codec, unpack]) => [
    codec,
    (page: Uint8Array, length: number): Uint8Array => {
      checkUnpackedSize(name, fileBytes, (unpackedBytes += Math.abs(length)));
      return unpack(page, length);
    },
  ]);
  return Object.fromEntries(metered) as Compressors;
}

/** JSON stays text, so that its numbers keep their digits. */
function jsonFromBytes(bytes: Uint8Array | undefined): string | undefined {
  return bytes && Buffer.from(bytes).toString();
}

function cellReader(element: SchemaElement, place: () => string): (value: unknown) => Cell {
  if (element.converted_type === 'DECIMAL' && element.type !== 'BYTE_ARRAY') {
    // hyparquet would round a decimal to a double, and a long one may be an id. Unmarked, it comes as it is stored.
    delete element.converted_type;
    return (value) => decimalCell(value, element.scale ?? 0);
  }
  if (element.type === 'FLOAT')
    return (value) => cellFromValue(typeof value === 'number' ? shortestFloat(value) : value, place);
  return (value) => cellFromValue(value, place);
}

function decimalCell(stored: unknown, scale: number): Cell {
  if (stored === null || stored === undefined) return '';
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : BigInt(stored as number | bigint);
  if (scale <= 0 || scale > 100) return { json: String(whole) };
  const digits = String(whole < 0 ? -whole : whole).padStart(scale + 1, '0');
  return { json: `${whole < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}` };
}

/** 0.1, not the 0.10000000149011612 that it becomes as a 32-bit number. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
