import { resolveColumn } from '../core/column-name.js';
import type { Sample } from '../comparators/comparator.js';
import type { Cell } from '../core/cell.js';
import { Column } from '../core/column.js';
import type { NodeTable, Side } from '../core/node-table.js';
import { type Tally, tallyOf } from '../values/tally.js';

/** One side's columns, as comparators and rules see them while they are fitted. */
export class SideSamples {
  /** Sorted, so that nothing depends on the order of a file's columns. */
  readonly columns: string[];
  private readonly rows: Int32Array;

  constructor(
    readonly side: Side,
    private readonly table: NodeTable,
    private readonly isBlank: (cell: Cell) => boolean,
  ) {
    this.columns = [...table.columns.keys()].sort();
    this.rows = table.liveRows();
  }

  /** A side with neither nodes nor a header cannot show that a column is misspelt. */
  lacks(name: string): boolean {
    return (this.rows.length > 0 || this.columns.length > 0) && resolveColumn(name, this.columns) === undefined;
  }

  /** A column that the side lacks reads as blank. */
  sample(names: readonly string[]): Sample {
    const columns = names.map(
      (name) => this.table.columns.get(resolveColumn(name, this.columns) ?? name) ?? new Column(),
    );
    let tally: Tally | undefined;
    return {
      side: this.side,
      names,
      size: this.rows.length,
      tally: () => (tally ??= tallyOf(columns[0], this.rows, this.isBlank)),
      cells: (node) =>
        columns.map((column) => {
          const cell = column.get(this.rows[node]);
          return this.isBlank(cell) ? '' : cell;
        }),
    };
  }
}
