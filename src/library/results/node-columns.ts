// Nodes' own values beside their ids, for any result that is made of pairs.
import type { Cell } from '../../core/cell.js';
import { isSameColumn, resolveColumn } from '../../core/column-name.js';
import { InputError } from '../../core/errors.js';
import { ALLOWANCE_COLUMN } from '../../model/allowance-column.js';
import type { ShownNodes } from '../api/runs.js';

export interface NodeColumn {
  name: string;
  cellAt(row: number): Cell;
}

const SAMPLE_ROWS = 2000;

/** For each end, those of the wanted columns that it has. One that no end has is an error. */
export function wantedColumns(wanted: readonly string[], ends: ShownNodes[]): NodeColumn[][] {
  const names = [...new Set(checkColumnNames(wanted))];
  const columns = ends.map((end) => names.flatMap((name) => columnCalled(name, end) ?? []));
  const lacking = names.find((name) => !columns.flat().some((column) => column.name === name));
  if (lacking === undefined || ends.every(({ table }) => table.size === 0)) return columns;
  const known = [...new Set(ends.flatMap(({ table }) => [...table.columns.keys()]))].filter(
    (name) => name !== ALLOWANCE_COLUMN,
  );
  throw new InputError({
    code: 'no-such-column',
    problem: `There is no column ${JSON.stringify(lacking)} to show beside the ids.`,
    fix: `Name one of the columns: ${known
      .slice(0, 30)
      .map((name) => JSON.stringify(name))
      .join(', ')}${known.length > 30 ? '…' : '.'}`,
  });
}

/** The names and the e-mail address of each node, and then `wanted`. */
export async function withContacts({ table }: ShownNodes, wanted: NodeColumn[]): Promise<NodeColumn[]> {
  const { emailColumn, nameColumns } = await import('../../model/inference/personal-columns.js');
  const rows = table.liveRows().subarray(0, SAMPLE_ROWS);
  const names = [...nameColumns(table.columns, rows), emailColumn(table.columns, rows) ?? []].flat();
  const others = [...new Set(names)].filter((name) => !wanted.some((column) => isSameColumn(column.name, name)));
  return [...others.map((name) => columnCalled(name, { table })!), ...wanted];
}

export function checkColumnNames(wanted: unknown = []): readonly string[] {
  if (Array.isArray(wanted) && wanted.every((name) => typeof name === 'string')) return wanted;
  throw new InputError({
    code: 'bad-argument',
    problem: '`with` is not a list of names.',
    fix: "Write it as ['name', 'email'].",
  });
}

function columnCalled(name: string, { table, idColumn }: ShownNodes): NodeColumn | undefined {
  const found = resolveColumn(name, [...table.columns.keys(), idColumn ?? []].flat());
  if (found === undefined) return undefined;
  const column = table.columns.get(found);
  return { name, cellAt: found === idColumn || !column ? (row) => table.ids[row] : (row) => column.get(row) };
}
