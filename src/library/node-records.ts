// A record is a node as matchloom gives it out: `{referenceId, side, createdAt, metadata}`.
import { type Cell, cellText } from '../core/cell.js';
import { InputError } from '../core/errors.js';
import { joinSpellings } from '../core/join-spellings.js';
import { tooManyColumns } from '../core/limit-errors.js';
import { LIMITS } from '../core/limits.js';
import { atOnce } from '../core/long-work/steps.js';
import { NodeTable } from '../core/node-table.js';
import type { Table } from '../core/table.js';
import type { TableOfNodes } from '../model/table-parts.js';
import { checkedId } from './checked-id.js';
import { readMetadata } from './metadata.js';

/** `createdAt` is ignored. `metadataJson` is the library's copy of `metadata`, in which long numbers keep their digits. */
const RECORD_KEYS = ['referenceId', 'side', 'metadata', 'createdAt', 'metadataJson'];

/** A table of records with their metadata for columns. Any other table is given back. */
export function unpackRecords(table: Table): TableOfNodes {
  if (!holdsRecords(table)) return table;
  const nodes = new NodeTable();
  const strayKeys = [...table.columns.keys()].filter((key) => !RECORD_KEYS.includes(key));
  const records = Array.from({ length: table.size }, (_, row): NonNullable<TableOfNodes['records']>[number] => {
    const cellOf = (key: string): Cell => table.columns.get(key)?.get(row) ?? '';
    const bad = (fault: string): InputError => badRecord(table, row, fault);
    const [id, metadata, side] = [cellOf('referenceId'), cellOf('metadata'), cellOf('side') || undefined];
    const stray = strayKeys.find((key) => cellOf(key) !== '');
    if (stray !== undefined) throw bad(`has the unknown key ${JSON.stringify(stray.slice(0, 100))}`);
    if (!id || (typeof id !== 'string' && !/^-?\d/.test(id.json))) throw bad('has no text as its "referenceId"');
    if (table.firstMendedRow('referenceId') === row) throw bad('has a NUL or a lone surrogate in its "referenceId"');
    if (!isObject(metadata)) throw bad('has no object as its "metadata"');
    if (side !== undefined && side !== 'left' && side !== 'right') {
      throw bad('has a "side" that is neither "left" nor "right"');
    }
    const { cells, json } = readMetadata(exactText(cellText(metadata), cellText(cellOf('metadataJson'))));
    nodes.append('', cells);
    if (nodes.columns.size > LIMITS.columns) throw tooManyColumns(table.name);
    return { id: checkedId(cellText(id)), side, metadata: json };
  });
  atOnce(joinSpellings(nodes));
  return {
    name: table.name,
    size: table.size,
    columns: nodes.columns,
    unnamed: new Set(),
    records,
    lineOf: (row) => table.lineOf(row),
    firstMendedRow: () => undefined,
  };
}

/** One record is enough, so that a mixture is refused. So is a row that has only an id beside its metadata. */
function holdsRecords({ columns }: Table): boolean {
  const hasObject = columns.get('metadata')?.values.some(isObject) ?? false;
  const others = [...columns.keys()].filter((key) => !RECORD_KEYS.includes(key));
  if (columns.has('referenceId')) return hasObject || (columns.has('metadata') && others.length === 0);
  return hasObject && others.length <= 1;
}

/** The copy serves only while nobody has edited the metadata itself. */
function exactText(metadata: string, copy: string): string {
  try {
    return copy !== '' && JSON.stringify(JSON.parse(copy)) === metadata ? copy : metadata;
  } catch {
    return metadata;
  }
}

function isObject(cell: Cell): boolean {
  return typeof cell === 'object' && cell.json.startsWith('{');
}

function badRecord(table: Table, row: number, fault: string): InputError {
  return new InputError({
    code: 'bad-row',
    problem: `${table.name}: record ${row + 1} ${fault}.`,
    fix: 'Write every node as {"referenceId": "a", "metadata": {...}}, with "side" if need be; or every one as a flat row with an id column.',
  });
}
