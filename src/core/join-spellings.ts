import { columnKey } from './column-name.js';
import type { Column } from './column.js';
import type { Steps } from './long-work/steps.js';

/** Objects may spell one key in several ways, as `Age` and `age`. Those are one column, unless a row fills both. */
export function* joinSpellings(table: { readonly columns: Map<string, Column>; readonly size: number }): Steps {
  const byKey = new Map<string, [name: string, column: Column]>();
  // The least spelling stays, whatever the order of the rows.
  for (const [name, column] of [...table.columns].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const first = byKey.get(columnKey(name));
    if (!first) byKey.set(columnKey(name), [name, column]);
    else if (yield* areDisjoint(first[1], column, table.size)) {
      for (let row = 0; row < table.size; row++) {
        if (column.codeAt(row) !== 0) first[1].set(row, column.get(row));
        if (row % 4096 === 0) yield;
      }
      table.columns.delete(name);
    }
  }
}

function* areDisjoint(a: Column, b: Column, size: number): Steps<boolean> {
  for (let row = 0; row < size; row++) {
    if (a.codeAt(row) !== 0 && b.codeAt(row) !== 0) return false;
    if (row % 65_536 === 0) yield;
  }
  return true;
}
