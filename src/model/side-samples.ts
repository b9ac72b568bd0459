import { resolveColumn } from '../core/column-name.js';
import type { Sample } from '../comparators/comparator.js';
import { Column } from '../core/column.js';
import type { GroupNodes, NodeTable, Side } from '../core/node-table.js';
import { type Tally, tallyOf } from '../values/tally.js';
import { type BlankTestOf, blankTestsOf, type FittedModel } from './fitted-model.js';

/** One side's columns, as comparators and rules see them while they are fitted. */
export class SideSamples {
  /** Sorted, so that nothing depends on the order of a file's columns. */
  readonly columns: string[];
  private readonly rows: Int32Array;

  constructor(
    readonly side: Side,
    private readonly table: NodeTable,
    private readonly blankTestOf: BlankTestOf,
  ) {
    this.columns = [...table.columns.keys()].sort();
    this.rows = table.liveRows();
  }

  /** A side with neither nodes nor a header cannot show that a column is misspelt. */
  lacks(name: string): boolean {
    return (this.rows.length > 0 || this.columns.length > 0) && resolveColumn(name, this.columns) === undefined;
  }

  /** Of the n-th node of a sample. */
  idOf(node: number): string {
    return this.table.ids[this.rows[node]];
  }

  /** A column that the side lacks reads as blank. */
  sample(names: readonly string[]): Sample {
    const columns = names.map(
      (name) => this.table.columns.get(resolveColumn(name, this.columns) ?? name) ?? new Column(),
    );
    const blankTests = names.map(this.blankTestOf);
    let tally: Tally | undefined;
    return {
      side: this.side,
      names,
      size: this.rows.length,
      tally: () => (tally ??= tallyOf(columns[0], this.rows, blankTests[0])),
      cells: (node) =>
        columns.map((column, index) => {
          const cell = column.get(this.rows[node]);
          return blankTests[index](cell) ? '' : cell;
        }),
    };
  }
}

/** In a symmetric group, the two are one. */
export function sidesOf(
  nodes: GroupNodes,
  model: Pick<FittedModel, 'bipartite' | 'missing' | 'naCodes'>,
): Record<Side, SideSamples> {
  const blankTestOf = blankTestsOf(model);
  const left = new SideSamples('left', nodes.left, blankTestOf);
  return { left, right: model.bipartite ? new SideSamples('right', nodes.right, blankTestOf) : left };
}

export function isEmpty(sample: Sample): boolean {
  for (let node = 0; node < sample.size; node++) if (sample.cells(node).some((cell) => cell !== '')) return false;
  return true;
}
