import type { Sets } from '../comparators/encoded.js';
import { fitLists, listReading } from '../comparators/list.js';
import { cellText } from '../core/cell.js';
import { meansAny, meansNone } from '../values/any-wish.js';
import type { ListSpelling } from '../values/list.js';
import { comparedSamples } from './against.js';
import type { PlainRuleKind } from './rule-kind.js';
import type { CoversRule } from './rule.js';
import { sharedCounter } from './shares.js';

export const covers: PlainRuleKind<CoversRule, ListSpelling, { value: Sets; wanted: Sets }> = {
  options: (z) => ({ column: z.string().min(1), wanted: z.string().min(1), separator: z.string().min(1).optional() }),
  columns: ({ column, wanted }) => ({ value: [column], wanted: [wanted] }),
  label: ({ column, wanted }) => `${column} covers ${wanted}`,
  wisherNeedsNoValue: true,
  fit: ({ separator }, samples, partnerSamples) => fitLists(separator, comparedSamples(samples, partnerSamples)),

  reading(spelling, input) {
    const list = listReading(spelling);
    if (input === 'value') return list;
    const asksNothing = (text: string): boolean => meansAny(text) || meansNone(text);
    return { ...list, read: (cells) => (asksNothing(cellText(cells[0])) ? null : list.read(cells)) };
  },

  accepts(_, { wanted }, { value }) {
    const countShared = sharedCounter(wanted, value);
    return (wisher, other) => countShared(wisher, other) === wanted.spans[2 * wisher + 1] - wanted.spans[2 * wisher];
  },

  masks: (_, owners, partners, wisher) => [
    wisher === 'owner'
      ? { kind: 'covers', mine: owners.wanted, theirs: partners.value, wisher }
      : { kind: 'covers', mine: owners.value, theirs: partners.wanted, wisher },
  ],
};
