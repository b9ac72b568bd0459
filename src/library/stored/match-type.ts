import { InputError } from '../../core/errors.js';
import type { Model } from '../../model/model.js';
import type { GroupRow } from '../../store/groups.js';

/** Undefined while it is open: the first fit decides by whether there is a right node. */
export function isBipartite(group: GroupRow, model: Model = group.model): boolean | undefined {
  if (model.matchType === 'symmetric' || model.matchType === 'bipartite') return model.matchType === 'bipartite';
  return model.partition || group.hasRightFile ? true : (group.bipartite ?? undefined);
}

export function checkTakesRightNodes(group: GroupRow, model: Model = group.model): void {
  if (isBipartite(group, model) !== false) return;
  throw new InputError({
    code: 'no-right-side',
    problem: `The group ${JSON.stringify(group.name)} is symmetric, so it takes no right nodes.`,
    fix: 'Add them to the left side, or give the group a model with "matchType": "bipartite".',
  });
}
