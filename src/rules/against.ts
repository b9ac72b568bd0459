// What `same`, `different` and `shares` have in common: they compare `column` with `against`. Each side of a bipartite
// group reads one of the two as its `value`. A symmetric group reads both.
import type { Sample } from '../comparators/comparator.js';
import type { Side } from '../core/node-table.js';
import type { Wisher } from './mask.js';
import type { Inputs } from './rule-kind.js';
import type { DifferentRule, SameRule, SharesRule } from './rule.js';

type Comparing = SameRule | DifferentRule | SharesRule;

export function comparedColumns({ column, against = column }: Comparing, side?: Side): Inputs<readonly string[]> {
  if (side) return { value: [side === 'left' ? column : against] };
  return against === column ? { value: [column] } : { value: [column], against: [against] };
}

export function comparedLabel({ rule, column, against = column }: Comparing): string {
  return against === column ? `${rule} ${column}` : `${rule} ${column}~${against}`;
}

export function comparedSamples(samples: Inputs<Sample>, partnerSamples: Inputs<Sample>): Sample[] {
  return [...Object.values(samples), ...Object.values(partnerSamples)];
}

/** The owners' values and the partners', where the one named by `wisher` is asked whether it accepts the other. */
export function comparedValues<V>(
  owners: Inputs<V>,
  partners: Inputs<V>,
  wisher: Wisher = 'owner',
): { mine: V; theirs: V } {
  return wisher === 'owner'
    ? { mine: owners.value, theirs: partners.against ?? partners.value }
    : { mine: owners.against ?? owners.value, theirs: partners.value };
}
