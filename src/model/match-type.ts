import { InputError } from '../core/errors.js';
import type { Side } from '../core/node-table.js';
import type { Model } from './model.js';

/** What decides whether a group has two sides. */
export interface MatchTypeFacts {
  model: Model;
  hasRightFile: boolean;
  /** As the last fit had it. */
  bipartite?: boolean | null;
  /** As a rollback has brought it back since. */
  restoredBipartite?: boolean | null;
}

/** Undefined while it is open: the first fit decides by whether there is a right node. */
export function isBipartite(group: MatchTypeFacts, model: Model = group.model): boolean | undefined {
  if (model.matchType === 'symmetric' || model.matchType === 'bipartite') return model.matchType === 'bipartite';
  return model.partition || group.hasRightFile ? true : (group.restoredBipartite ?? group.bipartite ?? undefined);
}

export function checkTakesRightNodes(group: MatchTypeFacts & { name: string }, model: Model = group.model): void {
  if (isBipartite(group, model) !== false) return;
  throw new InputError({
    code: 'no-right-side',
    problem: `The group ${JSON.stringify(group.name)} is symmetric, so it takes no right nodes.`,
    fix: 'Add them to the left side, or give the group a model with "matchType": "bipartite".',
  });
}

export function partnerSideOf(side: Side, bipartite: boolean | null): Side {
  return bipartite && side === 'left' ? 'right' : 'left';
}
