import { Column } from '../core/column.js';
import { InputError, LimitError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { type GroupNodes, NodeTable, type Side } from '../core/node-table.js';
import type { OnNote } from '../core/notes.js';
import type { Table } from '../core/table.js';
import type { Model } from './model.js';
import { type Part, partsOf, type TableOfNodes, type TableOptions } from './table-parts.js';

export interface NodesOfTables {
  nodes: GroupNodes;
  /** The sides that were given, or made by the partition. */
  sides: Side[];
  parts: Part[];
}

/** Turns rows into nodes. It takes over the tables' columns where every row becomes a node of one side. */
export function nodesFromTables(
  tables: Partial<Record<Side, TableOfNodes>>,
  model: Model,
  onNote: OnNote,
  options: TableOptions = {},
): NodesOfTables {
  checkTables(tables, model);
  const isAlone = !tables.left || !tables.right;
  const parts = (['left', 'right'] as const).flatMap((given) =>
    tables[given] ? partsOf(tables[given], given, model, { ...options, isAlone, onNote }) : [],
  );
  const result: NodesOfTables = { nodes: { left: new NodeTable(), right: new NodeTable() }, sides: [], parts };
  for (const { side, ...part } of parts) {
    if (side === 'neither') continue;
    result.nodes[side] = nodeTable(part);
    result.sides.push(side);
    if (part.rows.length > 0 || options.stored?.sidesWithNodes.includes(side)) continue;
    const message = `${part.table.name} has no rows for the ${side} side, so it gives no matches.`;
    onNote({ level: 'warning', code: 'empty-side', message });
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

export function nodeTable({ table, rows, ids, idColumn }: Omit<Part, 'side'>): NodeTable {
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
