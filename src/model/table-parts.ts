import type { Duplicates } from '../core/duplicates.js';
import { resolveColumn } from '../core/column-name.js';
import { InputError } from '../core/errors.js';
import type { Side } from '../core/node-table.js';
import type { OnNote } from '../core/notes.js';
import type { Table } from '../core/table.js';
import { holdsPeople } from './people.js';
import { type PersonColumns, personColumns, repeatedIds, without } from './duplicates.js';
import { givenIdColumn, requireColumn } from './find-id.js';
import { identifyRows, type UniqueRows } from './identify-rows.js';
import type { Model, Preset } from './model.js';
import { partitionRows, type RowsByRole } from './partition.js';
import { readIds } from './read-ids.js';
import { everyRow } from './row-comparer.js';

export interface TableOfNodes extends Table {
  /** Set if the rows came as records. The columns are then those of their metadata. */
  readonly records?: readonly { id: string; side: Side | undefined; metadata: string }[];
}

/** The rows of a table that go to one side. */
export interface Part extends UniqueRows {
  table: TableOfNodes;
  /** `neither` only in an update under a partition: the rows' nodes stay where they are. */
  side: Side | 'neither';
  /** Absent if the rows are numbered, or are records. */
  idColumn?: string;
  /** Set if its people are to be looked for among the stored nodes, where they may have other ids. */
  person?: PersonColumns;
}

export interface TableOptions {
  preset?: Preset;
  duplicates?: Duplicates;
  /** What the stored group has, in an import. */
  stored?: { idColumns: Partial<Record<Side, string>>; sidesWithNodes: Side[]; replace?: boolean };
}

type PartOptions = TableOptions & { isAlone: boolean; onNote: OnNote };

/** Splits a table by side, and gives its rows their ids. `given` is the side that it was given as. */
export function partsOf(table: TableOfNodes, given: Side, model: Model, options: PartOptions): Part[] {
  const { duplicates = 'error', stored, onNote } = options;
  const split = Object.entries(rowsBySide(table, given, model, options)) as [Part['side'], Int32Array][];
  if (table.records) {
    return split.map(([side, rows]) => {
      const all = { rows, ids: Array.from(rows, (row) => table.records![row].id) };
      return { table, side, ...without(all, repeatedIds(table, all, duplicates)), superseded: new Map() };
    });
  }

  const isLinkage = model.fields === undefined && options.preset === 'linkage';
  const placed = split.filter(([side]) => side !== 'neither');
  const { idColumn, sides } = identifyRows(
    table,
    placed.map(([, rows]) => rows),
    model,
    {
      idColumn: givenIdColumn(table, given, model, stored?.idColumns),
      duplicates,
      holdsPeople: holdsPeople(model, options.preset),
      takesEmail: !!stored && !isLinkage && !stored.sidesWithNodes.some((side) => side === given || model.partition),
      onNote,
    },
  );
  const addsToStored = Boolean(stored?.sidesWithNodes.length) && !stored?.replace;
  const columns =
    addsToStored && duplicates !== 'keep' && holdsPeople(model, options.preset) ? personColumns(table) : undefined;
  const person = idColumn === undefined || columns?.address === idColumn ? undefined : columns;
  return split.map(([side, rows], at) => {
    if (side !== 'neither') return { table, side, idColumn, person, ...sides[at] };
    // A row that is left out needs no id, and without one it names no stored node. One without a role needs both.
    const ids = idColumn === undefined ? undefined : table.columns.get(idColumn);
    if (!ids && placed.length === 0) requireColumn(table, model.partition!.column, 'the partition');
    const named = placed.length === 0 ? rows : rows.filter((row) => ids?.codeAt(row));
    const identified = ids ? readIds(table, idColumn!, named, duplicates) : { rows: named, ids: [] };
    return { table, side, idColumn, ...identified, superseded: new Map() };
  });
}

/** In the order left, right, neither. */
function rowsBySide(table: TableOfNodes, given: Side, { partition }: Model, options: PartOptions): Partial<RowsByRole> {
  const rows = everyRow(table);
  if (partition) {
    const isUpdate = Boolean(options.stored?.sidesWithNodes.length) && !options.stored?.replace;
    if (isUpdate && resolveColumn(partition.column, table.columns.keys()) === undefined) return { neither: rows };
    const { neither, ...sides } = partitionRows(table, partition, isUpdate, options.onNote);
    return isUpdate ? { ...sides, neither } : sides;
  }

  // Records name their own side. That counts unless they all name one, and are given as a side of a match or a pair.
  const [left, right] = ['left', 'right'].map((side) =>
    rows.filter((row) => (table.records?.[row].side ?? given) === side),
  );
  if (left.length > 0 && right.length > 0) {
    if (options.isAlone) return { left, right };
    throw new InputError({
      code: 'bad-row',
      problem: `${table.name} is given as the ${given} side, but has records of both sides.`,
      fix: 'Give it alone, or give each side its own records.',
    });
  }
  if (!options.stored || !options.isAlone || rows.length === 0) return { [given]: rows };
  return left.length > 0 ? { left } : { right };
}
