import { reportCells } from '../snapshot/report-cells.js';
import type { LoadedGroup } from '../loading/loaded-group.js';
import type { Cycle } from './cycle.js';

const COLUMNS_NAMED = 10;

/** Tells of all in a group that its lists take no account of. Returns how many values could not be read. */
export function reportGroup({ state, supervisor }: Cycle, { snapshot, cells }: LoadedGroup, strict?: boolean): number {
  const onNote = supervisor.note;
  const { bipartite, columns } = snapshot.model;
  if (!bipartite && state.rightCount > 0) {
    onNote({
      level: 'warning',
      code: 'right-nodes-left-out',
      message: `The group is symmetric, so its right nodes (${state.rightCount}) are left out. To match the two sides, set "matchType": "bipartite" in the model.`,
    });
  }
  for (const side of snapshot.sides) {
    const table = snapshot.nodes[side];
    const known = new Set(columns[side]);
    const added = [...table.columns]
      .filter(([name, column]) => !known.has(name) && table.liveRows().some((row) => column.codeAt(row) !== 0))
      .map(([name]) => JSON.stringify(name))
      .sort();
    if (added.length === 0) continue;
    const more = added.length > COLUMNS_NAMED ? ` and ${added.length - COLUMNS_NAMED} more` : '';
    onNote({
      level: 'warning',
      code: 'new-columns',
      message: `New columns${bipartite ? ` on the ${side}` : ''} wait for a refit: ${added.slice(0, COLUMNS_NAMED).join(', ')}${more}.`,
      fix: 'Run a cycle with a refit to score them.',
    });
  }
  const faults = cells.note();
  if (faults) onNote(faults);
  return cells.faultCount + reportCells(snapshot, { strict, onNote });
}
