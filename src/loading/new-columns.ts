import { columnKey } from '../core/column-name.js';
import { ALLOWANCE_COLUMN } from '../model/allowance-column.js';
import type { LoadedNodes } from './load-nodes.js';
import type { LoadedGroup } from './loaded-group.js';

/** A node can bring thousands. */
const MOST_KEPT = 100;

/** Remembers the filled columns that the fit has not seen, so that a cycle can tell of them. */
export function noteNewColumns({ snapshot, newColumns }: LoadedGroup, met: LoadedNodes['columns']): void {
  for (const side of snapshot.sides) {
    const known = new Set([...snapshot.model.columns[side], ALLOWANCE_COLUMN].map(columnKey));
    for (const { name, filled } of met[side]) {
      if (newColumns[side].size === MOST_KEPT) break;
      if (filled > 0 && !known.has(columnKey(name))) newColumns[side].add(name);
    }
  }
}
