import type { Sets } from '../comparators/encoded.js';
import { fitLists, listReading } from '../comparators/list.js';
import type { ListSpelling } from '../values/list.js';
import type { RuleKind } from './rule-kind.js';
import type { SharesRule } from './rule.js';

export const shares: RuleKind<SharesRule, ListSpelling, { value: Sets }> = {
  options: (z) => ({ column: z.string().min(1), separator: z.string().min(1).optional() }),
  columns: ({ column }) => ({ value: [column] }),
  fit: ({ separator }, samples, partnerSamples) => fitLists(separator, [samples.value, partnerSamples.value]),
  reading: listReading,

  accepts(_, { value: mine }, { value: theirs }) {
    // One wisher meets many others in a row, so its items stay marked between calls.
    const heldBy = new Int32Array(mine.hashes.length).fill(-1);
    let marked = -1;
    return (wisher, other) => {
      if (marked !== wisher) {
        for (let at = mine.spans[2 * wisher]; at < mine.spans[2 * wisher + 1]; at++) heldBy[mine.items[at]] = wisher;
        marked = wisher;
      }
      for (let at = theirs.spans[2 * other]; at < theirs.spans[2 * other + 1]; at++) {
        if (heldBy[theirs.items[at]] === wisher) return true;
      }
      return false;
    };
  },

  masks: (_, owners, partners) => [{ kind: 'shares', mine: owners.value, theirs: partners.value }],
};
