import {
  type ColumnData,
  type Compressors,
  type FileMetaData,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type SchemaTree,
  snappyUncompress,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { LIMITS } from '../../../core/limits.js';
import { cellLength } from '../../../core/cell.js';
import { Column } from '../../../core/column.js';
import { checkUnpackedSize, tooManyRows } from '../../../core/limit-errors.js';
import { TableBuilder } from '../table-builder.js';
import type { Table } from '../../../core/table.js';
import { giveWay, inSlices, type Steps } from '../../../core/long-work/steps.js';
import type { GridOptions } from '../grid/grid.js';
import { isFloatList, readFloatLists } from './float-lists.js';
import { cellReader } from './parquet-cells.js';

/** What a value takes in a Column, however few bits the file spends on it. */
const BYTES_A_VALUE = 4;
const LARGE_PAGE_BYTES = 2 ** 22;
/** pandas saves an index that has no name under this one. */
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** Reads a column of a row group at a time. */
export async function readParquet(name: string, bytes: Buffer, { onNote, signal }: GridOptions): Promise<Table> {
  const isWholeBuffer = bytes.length === bytes.buffer.byteLength;
  const file = (isWholeBuffer ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
  const metadata = parquetMetadata(file);
  checkStatedSizes(name, bytes.length, metadata);

  const table = new TableBuilder(name);
  const fields = parquetSchema(metadata).children.map(({ element }) => {
    const column = new Column();
    const header = PANDAS_INDEX.test(element.name) ? '' : element.name;
    table.noteRenamed(header, table.addColumn(header, column), onNote);
    return { column, cellOf: cellReader(element, () => `${name}: row ${table.size + 1}`) };
  });
  nameByPosition(metadata);
  const root = parquetSchema(metadata);
  const options = {
    file,
    metadata,
    compressors: meteredCompressors(name, bytes.length),
    parsers: { jsonFromBytes },
    utf8: false,
  };
  let totalLength = 0;

  function* addRows(byField: unknown[][], count: number): Steps {
    for (let row = 0; row < count; row++) {
      let length = 0;
      for (const [i, { column, cellOf }] of fields.entries()) {
        const value = byField[i][row];
        const cell = cellOf(value);
        table.set(column, cell, typeof value === 'string' && cell !== value);
        length += cellLength(cell);
      }
      table.endRow(table.size + 1, length);
      if (row % 64 === 0) yield;
    }
  }

  for (const { num_rows, columns } of metadata.row_groups) {
    const rows = { rowStart: table.size, rowEnd: table.size + Number(num_rows) };
    const byField = fields.map(() => [] as unknown[]);
    for (const [i, values] of byField.entries()) {
      await giveWay(signal);
      const onChunk = ({ columnData }: ColumnData): void => {
        for (const value of columnData as Iterable<unknown>) {
          values.push(value);
          if (typeof value === 'string' || value instanceof Uint8Array) totalLength += value.length;
        }
      };
      const chunk = columns.find(({ meta_data: some }) => some?.path_in_schema[0] === String(i))?.meta_data;
      if (chunk && isFloatList(root.children[i])) {
        const lists = readFloatLists(bytes, root, root.children[i], chunk, options.compressors);
        for (const list of await inSlices(lists, signal)) values.push(list);
      } else await parquetRead({ ...options, ...rows, columns: [String(i)], onChunk });
      // One entry of a dictionary may fill any number of cells.
      checkUnpackedSize(name, Infinity, totalLength);
      if (values.length < num_rows) throw new Error('a column has too few values');
    }
    await inSlices(addRows(byField, Number(num_rows)), signal);
  }
  return table;
}

/** hyparquet finds a column by its name, which two may share. */
function nameByPosition(metadata: FileMetaData): void {
  const leafCount = ({ children }: SchemaTree): number =>
    children.reduce((sum, child) => sum + leafCount(child), 0) || 1;
  const owners = parquetSchema(metadata).children.flatMap((field, position) => {
    field.element.name = String(position);
    return Array<string>(leafCount(field)).fill(field.element.name);
  });
  for (const { columns } of metadata.row_groups)
    for (const [leaf, { meta_data: chunk }] of columns.entries()) if (chunk) chunk.path_in_schema[0] = owners[leaf];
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

/**
 * The WebAssembly decoder keeps twice its largest page for the life of the process, and DuckDB writes embeddings in pages
 * of 100 MB. Such pages are hardly packed, so the plain decoder is as quick.
 */
function unsnap(page: Uint8Array, length: number): Uint8Array {
  if (length < LARGE_PAGE_BYTES || page.length < length / 2) return compressors.SNAPPY!(page, length);
  const unpacked = new Uint8Array(length);
  snappyUncompress(page, unpacked);
  return unpacked;
}

/** The sizes in a file's index may be wrong, so pages are counted again before each is unpacked. */
function meteredCompressors(name: string, fileBytes: number): Compressors {
  let unpackedBytes = 0;
  const metered = Object.entries({ ...compressors, SNAPPY: unsnap }).map(([codec, unpack]) => [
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
