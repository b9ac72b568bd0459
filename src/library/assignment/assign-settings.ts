import { InputError } from '../../core/errors.js';
import type { Model } from '../../model/model.js';
import type { AssignChoices } from '../api/assignment.js';

const KEYS = ['leftMax', 'rightMax', 'rightMin', 'goal', 'odd', 'overrideRules', 'keepCurrent', 'round'] as const;

/** The model's `assign`, under the choices of a call, checked. */
export async function assignSettings(model: Model, choices: AssignChoices): Promise<AssignChoices> {
  const given = Object.fromEntries(KEYS.flatMap((key) => (choices[key] === undefined ? [] : [[key, choices[key]]])));
  // Loaded late: a plain run should not pay for the schema library.
  if (Object.keys(given).length > 0) (await import('../../model/assign-schema.js')).checkAssignChoices(given);
  return { ...model.assign, ...given, keep: choices.keep ?? model.assign?.keep };
}

/** So that inference leaves their columns out. */
export function withCapacities(model: Model, { leftMax, rightMax, rightMin }: AssignChoices): Model {
  return { ...model, assign: { leftMax, rightMax, rightMin } };
}

export function checkSettingsSuitSides({ rightMax, rightMin, odd }: AssignChoices, bipartite: boolean): void {
  if (bipartite && odd === 'trio') {
    throw new InputError({
      code: 'bad-argument',
      problem: 'Trios are made within one side, but there are two.',
      fix: 'Leave the trios out. To place more left nodes, raise the maximum of the right ones.',
    });
  }
  if (!bipartite && (rightMax ?? rightMin) !== undefined) {
    throw new InputError({
      code: 'no-right-side',
      problem: `The right nodes are given a ${rightMax === undefined ? 'minimum' : 'maximum'}, but there is only one side, in which each node gets one partner.`,
      fix: 'Leave it out; or, to assign one side to another, give a right file or a "partition".',
    });
  }
}
