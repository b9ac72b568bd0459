import { createHash } from 'node:crypto';
import { fitAllowances } from '../balance/allowances.js';
import { cellText } from '../core/cell.js';
import { inSlices } from '../core/long-work/steps.js';
import { type StoredFit, storedFit } from '../loading/fit-task.js';
import { loadExclusions } from '../loading/load-exclusions.js';
import { type LoadedGroup, snapshotOptions } from '../loading/loaded-group.js';
import { ALLOWANCE_COLUMN, hasAllowances } from '../model/allowance-column.js';
import { Snapshot } from '../snapshot/snapshot.js';
import { ALLOWANCE_UNIT, type Allowances, NO_ALLOWANCE } from '../store/cycle/allowances.js';
import type { Fit } from '../store/cycle/publish.js';
import type { Cycle } from './cycle.js';

export interface FittedGroup {
  group: LoadedGroup;
  fit: Fit;
}

/** Adds allowances to a new fit, if the model asks for balance. */
export async function balanced(
  cycle: Cycle,
  { group, fit }: { group: LoadedGroup; fit: StoredFit },
): Promise<FittedGroup> {
  const { state, parts, supervisor, signal } = cycle;
  if (state.model.balance) await loadExclusions(cycle, group, 'claimed');
  let done = 0;
  const fitted = await fitAllowances(group.snapshot, state.model.balance ?? 0, {
    threads: parts.settings.threads,
    memoryBytes: parts.settings.memoryBudget * 2 ** 20,
    signal,
    onLists: (count) => supervisor.advance({ stage: 'balance', done: (done += count) }),
  });
  if (!hasAllowances(fitted)) return { group, fit };

  const encode = Snapshot.build(fitted, group.snapshot.nodes, [], snapshotOptions(cycle, 'claimed', fitted));
  const snapshot = await inSlices(encode, signal);
  return frozenWithAllowances({ ...group, snapshot }, storedFit({ ...fit.inference, fitted }));
}

/**
 * The fit with the allowances that the group holds. Its hash covers their revision too: a node that left and came back
 * has none in a cached group, although a refit may give the very allowances of before.
 */
export function frozenWithAllowances(group: LoadedGroup, fit: StoredFit): FittedGroup {
  if (!hasAllowances(group.snapshot.model)) return { group: { ...group, fitHash: fit.hash }, fit };
  const allowances = allowancesOf(group);
  const hash = createHash('sha256')
    .update(`${fit.hash} ${group.revision.token}`)
    .update(allowances)
    .digest('base64url');
  return { group: { ...group, fitHash: hash }, fit: { ...fit, hash, allowances } };
}

function allowancesOf({ snapshot, keys }: LoadedGroup): Allowances {
  const allowances = new Int32Array(keys.end).fill(NO_ALLOWANCE);
  for (const side of snapshot.sides) {
    const column = snapshot.nodes[side].columns.get(ALLOWANCE_COLUMN);
    keys.byRow[side].forEach((key, row) => {
      if (column?.codeAt(row)) allowances[key] = Math.round(Number(cellText(column.get(row))) * ALLOWANCE_UNIT);
    });
  }
  return allowances;
}
