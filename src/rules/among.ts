import { CATEGORY_READING } from '../comparators/category.js';
import type { Codes, Sets } from '../comparators/encoded.js';
import { listReading } from '../comparators/list.js';
import { fitSeparator } from '../values/list.js';
import type { RuleKind } from './rule-kind.js';
import type { AmongRule } from './rule.js';

export const among: RuleKind<AmongRule, { separator: string }, { value: Codes; wanted: Sets }> = {
  options: (z) => ({ column: z.string().min(1), wanted: z.string().min(1), separator: z.string().min(1).optional() }),
  columns: ({ column, wanted }) => ({ value: [column], wanted: [wanted] }),
  wisherNeedsNoValue: true,
  fit: ({ separator }, { wanted }) => ({ separator: separator ?? fitSeparator(wanted.tally()) }),
  reading: ({ separator }, input) => (input === 'value' ? CATEGORY_READING : listReading(separator)),

  accepts(_, { wanted: { spans, items } }, { value: { codes } }) {
    return (wisher, other) => {
      const end = spans[2 * wisher + 1];
      for (let at = spans[2 * wisher]; at < end; at++) if (items[at] === codes[other]) return true;
      return spans[2 * wisher] === end;
    };
  },

  masks: (_, owners, partners, wisher) => [
    wisher === 'owner'
      ? { kind: 'shares', mine: owners.wanted, theirs: partners.value, emptyAccepts: wisher }
      : { kind: 'shares', mine: owners.value, theirs: partners.wanted, emptyAccepts: wisher },
  ],
};
