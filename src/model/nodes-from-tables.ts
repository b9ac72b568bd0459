import { InputError, LimitError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { OnNote } from '../core/notes.js';
import { Column } from '../core/column.js';
import { type GroupNodes, NodeTable, type Side } from '../core/node-table.js';
import type { Table } from '../core/table.js';
import { findId } from './find-id.js';
import type { Model } from './model.js';
import { partitionRows } from './partition.js';
import { type IdentifiedRows, readIds } from './read-ids.js';
import { everyRow, RowComparer } from './row-comparer.js';

export interface NodesOfTables {
  nodes: GroupNodes;
  /** The sides that were given, or made by the partition. */
  sides: Side[];
  /** A side that is absent here was numbered by row. */
  idColumns: Partial<Record<Side, string>>;
}

/** Turns rows into nodes. It takes over the tables' columns where every row becomes a node of one side. */
export function nodesFromTables(tables: Partial<Record<Side, Table>>, model: Model, onNote: OnNote): NodesOfTables {
  checkTables(tables, model);
  const result: NodesOfTables = { nodes: { left: new NodeTable(), right: new NodeTable() }, sides: [], idColumns: {} };
  for (const given of ['left', 'right'] as const) {
    const table = tables[given];
    if (!table) continue;
    const sides = model.partition ? partitionRows(table, model.partition, onNote) : [[given, everyRow(table)] as const];
    const idColumn =
      table.columns.size === 0
        ? undefined
        : chooseId(
            table,
            sides.map(([, rows]) => rows),
            model,
            onNote,
          );

    let repeats = 0;
    for (const [side, rows] of sides) {
      const identified = idColumn === undefined ? numberRows(table, rows) : readIds(table, idColumn, rows);
      repeats += rows.length - identified.rows.length;
      result.nodes[side] = nodeTable(table, identified, idColumn);
      result.sides.push(side);
      if (idColumn !== undefined) result.idColumns[side] = idColumn;
      if (rows.length > 0) continue;
      onNote({
        level: 'warning',
        code: 'empty-side',
        message: `${table.name} has no rows for the ${side} side, so it gives no matches.`,
      });
    }
    if (repeats > 0) {
      const count = repeats === 1 ? '1 row repeats' : `${repeats} rows repeat`;
      onNote({
        level: 'info',
        code: 'repeated-rows',
        message: `${table.name}: ${count} an earlier one. A repeated row counts once.`,
      });
    }
  }
  checkCount(result.nodes.left.size + result.nodes.right.size);
  return result;
}

function checkTables({ left, right }: Partial<Record<Side, Table>>, model: Model): void {
  if (left?.size === 0) {
    throw new InputError({
      code: 'empty-table',
      problem: `${left.name} is empty: it has no rows.`,
      fix: 'Give it a header and at least one row.',
    });
  }
  if (left && right && model.partition) {
    throw new InputError({
      code: 'bad-partition',
      problem: `The model's "partition" splits one table into two sides, but both ${left.name} and ${right.name} were given.`,
      fix: 'Give one table, or take "partition" out of the model.',
    });
  }
}

function checkCount(nodes: number): void {
  if (nodes <= LIMITS.nodesPerGroup) return;
  throw new LimitError({
    code: 'too-many-nodes',
    problem: `${nodes.toLocaleString('en')} nodes are past the limit of ${LIMITS.nodesPerGroup.toLocaleString('en')} nodes a group.`,
    fix: 'Split them into several groups, by a column whose values need not be matched with each other.',
  });
}

function chooseId(table: Table, sides: Int32Array[], model: Model, onNote: OnNote): string | undefined {
  const idColumn = findId(table, sides, model, onNote);
  if (table.size === 0 || model.id !== undefined || idColumn?.toLowerCase() === 'id') return idColumn;
  const choice =
    idColumn === undefined ? 'has no id column, so its rows are numbered from 1' : `has its ids in "${idColumn}"`;
  onNote({
    level: 'info',
    code: 'id-column-chosen',
    message: `${table.name} ${choice}.`,
    fix: 'To choose a column, name it as "id" in the model.',
  });
  return idColumn;
}

/** A row keeps its own number when others are dropped, so that it can still be found in the file. */
function numberRows(table: Table, rows: Int32Array): IdentifiedRows {
  const distinct = new RowComparer(table).distinct(rows);
  return { rows: distinct, ids: Array.from(distinct, (row) => String(row + 1)) };
}

function nodeTable(table: Table, { rows, ids }: IdentifiedRows, idColumn: string | undefined): NodeTable {
  const columns = new Map<string, Column>();
  for (const [name, column] of table.columns) {
    if (name !== idColumn) columns.set(name, rows.length === table.size ? column : copyRows(column, rows));
  }
  return new NodeTable(ids, columns);
}

function copyRows(column: Column, rows: Int32Array): Column {
  const copy = new Column();
  for (let at = 0; at < rows.length; at++) copy.set(at, column.get(rows[at]));
  return copy;
}
