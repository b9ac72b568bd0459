import type { Column } from '../core/column.js';
import { isMissing } from '../comparators/encoded.js';
import { atOnce } from '../core/long-work/steps.js';
import type { Side } from '../core/node-table.js';
import { inIdOrder } from '../search/sort-rows.js';
import { findFirstAlike } from '../search/twins.js';
import type { Snapshot } from '../snapshot/snapshot.js';

/**
 * The rows to be linked, with copies folded: rows that nothing tells apart are one record, so that a thousand copies
 * neither fill a list nor sway an estimate. Records are numbered by ids alone, the left ones first. Blank rows are in none.
 */
export class Records {
  /** Each record's rows. The first stands for them all. */
  readonly rows: number[][] = [];
  readonly lefts: number;
  /** By row; -1 for a row that is in none. */
  readonly at: Record<Side, Int32Array> = { left: new Int32Array(0), right: new Int32Array(0) };
  private readonly firstRows: Int32Array;

  /** A row that has exclusions is a record of its own. `isSettled` leaves a row out. */
  constructor(
    readonly snapshot: Snapshot,
    isSettled: (side: Side, row: number) => boolean = () => false,
  ) {
    this.add('left', isSettled);
    this.lefts = this.rows.length;
    if (snapshot.model.bipartite) this.add('right', isSettled);
    this.firstRows = Int32Array.from(this.rows, ([row]) => row);
  }

  get count(): number {
    return this.rows.length;
  }

  rowOf(record: number): number {
    return this.firstRows[record];
  }

  /** The distinct records of some left rows, in rising order. */
  among(rows: readonly number[]): number[] {
    return [...new Set(rows.map((row) => this.at.left[row]))].filter((record) => record >= 0).sort((a, b) => a - b);
  }

  /** The rows that stand for a side's records. */
  rowsOf(side: Side): Int32Array {
    return side === 'left' ? this.firstRows.slice(0, this.lefts) : this.firstRows.slice(this.lefts);
  }

  private add(side: Side, isSettled: (side: Side, row: number) => boolean): void {
    const { snapshot } = this;
    const { offsets } = snapshot.view(side).barred;
    const ownExclusions = { codeAt: (row: number) => (offsets[row + 1] > offsets[row] ? row + 1 : 0) };
    const at = (this.at[side] = new Int32Array(snapshot.nodes[side].size).fill(-1));
    const groups = equalRows(snapshot, side, [...snapshot.usedColumns(side), ownExclusions]);
    for (const rows of groups.map((group) => group.filter((row) => !isSettled(side, row)))) {
      for (const row of rows) at[row] = this.rows.length;
      if (rows.length > 0) this.rows.push(rows);
    }
  }
}

/** The rows that are not blank, grouped by their cells in some columns, in an order that depends on ids alone. */
export function equalRows(snapshot: Snapshot, side: Side, columns: Pick<Column, 'codeAt'>[]): number[][] {
  const { fields, ownerHashes } = snapshot.view(side);
  const values = fields.flatMap(({ directions }) => directions.map(({ mine }) => mine));
  const filled = snapshot.nodes[side].liveRows().filter((row) => values.some((value) => !isMissing(value, row)));
  const rows = inIdOrder(filled, ownerHashes);
  const firstAlike = atOnce(findFirstAlike(columns, rows, snapshot.nodes[side].size));
  const groups = new Map<number, number[]>();
  for (const row of rows) {
    if (firstAlike[row] === row) groups.set(row, [row]);
    else groups.get(firstAlike[row])!.push(row);
  }
  return [...groups.values()];
}
