import type { Cell, Cells } from './cell.js';
import { Column } from './column.js';

export type Side = 'left' | 'right';

/** A left id and a right id. In a symmetric group both are left ids, in either order. */
export type IdPair = readonly [string, string];

/** `right` is empty in a symmetric group. */
export type GroupNodes = Record<Side, NodeTable>;

/** The nodes of one side. An id keeps its row for the table's life, through updates, deletion and return. */
export class NodeTable {
  private readonly deleted = new Set<number>();
  private rowsById: Map<string, number> | undefined;

  /** Takes over `ids`, which must be distinct, and `columns`, which must not hold the id. */
  constructor(
    readonly ids: string[] = [],
    readonly columns: Map<string, Column> = new Map(),
  ) {}

  /** The number of rows, deleted ones included. */
  get size(): number {
    return this.ids.length;
  }

  get liveCount(): number {
    return this.ids.length - this.deleted.size;
  }

  isLive(row: number): boolean {
    return !this.deleted.has(row);
  }

  liveRows(): Int32Array {
    const rows = new Int32Array(this.liveCount);
    const allLive = this.deleted.size === 0;
    for (let row = 0, next = 0; row < this.ids.length; row++) if (allLive || this.isLive(row)) rows[next++] = row;
    return rows;
  }

  /** The row of an id, live or deleted. */
  rowOf(id: string): number | undefined {
    if (!this.rowsById) {
      this.rowsById = new Map();
      for (let row = 0; row < this.ids.length; row++) this.rowsById.set(this.ids[row], row);
    }
    return this.rowsById.get(id);
  }

  /** The filled cells of a row. */
  cellsOf(row: number): Cells {
    const cells = new Map<string, Cell>();
    for (const [name, column] of this.columns) if (column.codeAt(row) !== 0) cells.set(name, column.get(row));
    return cells;
  }

  /** Undefined if there is no such node, or it was deleted. */
  cellsOfNode(id: string): Cells | undefined {
    const row = this.rowOf(id);
    return row !== undefined && this.isLive(row) ? this.cellsOf(row) : undefined;
  }

  /** Adds a node, or replaces all its cells. Returns its row. */
  put(id: string, cells: Iterable<readonly [string, Cell]>): number {
    const row = this.rowOf(id);
    if (row === undefined) return this.append(id, cells);
    this.deleted.delete(row);
    for (const column of this.columns.values()) column.set(row, '');
    for (const [name, cell] of cells) this.column(name).set(row, cell);
    return row;
  }

  /** As `put`, and faster, for an id that is known to be new. */
  append(id: string, cells: Iterable<readonly [string, Cell]> = []): number {
    const row = this.ids.push(id) - 1;
    this.rowsById?.set(id, row);
    for (const [name, cell] of cells) this.column(name).set(row, cell);
    return row;
  }

  delete(row: number): void {
    this.deleted.add(row);
  }

  /** The same nodes with other columns, for reading only. */
  withColumns(columns: Map<string, Column>): NodeTable {
    const table = new NodeTable(this.ids, columns);
    for (const row of this.deleted) table.delete(row);
    return table;
  }

  /** The column of exactly this name, made if need be. */
  column(name: string): Column {
    let column = this.columns.get(name);
    if (!column) this.columns.set(name, (column = new Column()));
    return column;
  }
}
