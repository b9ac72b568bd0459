import { nearestName } from '../core/nearest-name.js';
import type { OnNote } from '../core/notes.js';
import type { Model } from '../model/model.js';
import { readsColumn, wishColumnsOf } from '../model/model-columns.js';
import { reportCells } from '../snapshot/report-cells.js';
import type { LoadedGroup } from '../loading/loaded-group.js';
import type { Cycle } from './cycle.js';

const COLUMNS_NAMED = 10;

/** Tells of all in a group that its lists take no account of. Returns how many values could not be read. */
export function reportGroup(
  { state, supervisor }: Cycle,
  { snapshot, newColumns }: LoadedGroup,
  strict?: boolean,
): number {
  const onNote = supervisor.note;
  const { bipartite } = snapshot.model;
  if (!bipartite && state.rightCount > 0) {
    onNote({
      level: 'warning',
      code: 'right-nodes-left-out',
      message: `The group is symmetric, so its right nodes (${state.rightCount}) are left out. To match the two sides, set "matchType": "bipartite" in the model.`,
    });
  }
  for (const side of snapshot.sides) {
    const added = Array.from(newColumns[side], (name) => JSON.stringify(name)).sort();
    noteMisspeltWishes(state.model, newColumns[side], onNote);
    newColumns[side].clear();
    // A refit adds no field to a model that has its own.
    if (added.length === 0 || state.model.fields) continue;
    const more = added.length > COLUMNS_NAMED ? ' and more' : '';
    onNote({
      level: 'warning',
      code: 'new-columns',
      message: `New columns${bipartite ? ` on the ${side}` : ''} wait for a refit: ${added.slice(0, COLUMNS_NAMED).join(', ')}${more}.`,
      fix: 'Run a cycle with a refit to score them.',
    });
  }
  return reportCells(snapshot, { strict, onNote });
}

/** A node that states its wish under a wrong name accepts everyone. */
function noteMisspeltWishes(model: Model, newColumns: Set<string>, onNote: OnNote): void {
  const isRead = readsColumn(model);
  const unread = [...newColumns].filter((name) => !isRead(name));
  for (const wish of wishColumnsOf(model)) {
    const near = nearestName(wish, unread);
    if (near === undefined) continue;
    onNote({
      level: 'warning',
      code: 'new-columns',
      message: `The model does not read the new column ${JSON.stringify(near)}, whose name is close to that of the wish "${wish}".`,
      fix: 'If it is that wish, correct its name: until then its nodes state none.',
    });
  }
}
