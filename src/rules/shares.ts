import { oneColumn } from '../comparators/comparator.js';
import type { Sets } from '../comparators/encoded.js';
import { fitLists, listReading } from '../comparators/list.js';
import type { ListSpelling } from '../values/list.js';
import { comparedColumns, comparedLabel, comparedSamples, comparedValues } from './against.js';
import type { Inputs, PlainRuleKind } from './rule-kind.js';
import type { SharesRule } from './rule.js';

export const shares: PlainRuleKind<SharesRule, ListSpelling, Inputs<Sets>> = {
  options: (z) => ({ ...oneColumn(z), separator: z.string().min(1).optional() }),
  columns: comparedColumns,
  label: comparedLabel,
  fit: ({ separator }, samples, partnerSamples) => fitLists(separator, comparedSamples(samples, partnerSamples)),
  reading: listReading,

  accepts(_, wishers, others) {
    const { mine, theirs } = comparedValues(wishers, others);
    const countShared = sharedCounter(mine, theirs);
    return (wisher, other) => countShared(wisher, other) > 0;
  },

  masks: (_, owners, partners, wisher) => [{ kind: 'shares', ...comparedValues(owners, partners, wisher) }],
};

export function sharedCounter(mine: Sets, theirs: Sets): (wisher: number, other: number) => number {
  // One wisher meets many others in a row, so its items stay marked between calls.
  const heldBy = new Int32Array(mine.hashes.length).fill(-1);
  let marked = -1;
  return (wisher, other) => {
    if (marked !== wisher) {
      for (let at = mine.spans[2 * wisher]; at < mine.spans[2 * wisher + 1]; at++) heldBy[mine.items[at]] = wisher;
      marked = wisher;
    }
    let shared = 0;
    for (let at = theirs.spans[2 * other]; at < theirs.spans[2 * other + 1]; at++)
      if (heldBy[theirs.items[at]] === wisher) shared++;
    return shared;
  };
}
