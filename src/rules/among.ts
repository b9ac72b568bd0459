import { fitLabels, type FittedLabels, labelOf } from '../comparators/category.js';
import type { Reading, Sets } from '../comparators/encoded.js';
import { meansAny } from '../values/any-wish.js';
import { adaptChoices, type ChoiceSpelling, fitChoices, readHeld, readWanted } from '../values/choices.js';
import type { PlainRuleKind } from './rule-kind.js';
import type { AmongRule } from './rule.js';

export type FittedAmong = ChoiceSpelling & FittedLabels;

/** A rule's own constants are read as a wish is, but "Any" among them is a value like another. */
function choiceReading(fitted: FittedAmong, input: string): Reading {
  const isWish = input !== 'value';
  return {
    shape: 'set',
    noun: 'list',
    read([cell]) {
      const items = (isWish ? readWanted : readHeld)(cell, fitted);
      if (input === 'wanted' && items.some(meansAny)) return null;
      return { items: fitted.isYesNo ? [...new Set(items.map((item) => labelOf(fitted, item)))] : items };
    },
    adapt(cells) {
      const adapted = isWish ? undefined : adaptChoices(fitted, cells);
      return adapted && choiceReading({ ...fitted, ...adapted }, input);
    },
  };
}

export const among: PlainRuleKind<AmongRule, FittedAmong, { value: Sets; wanted: Sets }> = {
  options: (z) => ({ column: z.string().min(1), wanted: z.string().min(1), separator: z.string().min(1).optional() }),
  columns: ({ column, wanted }) => ({ value: [column], wanted: [wanted] }),
  label: ({ column, wanted }) => `${column} among ${wanted}`,
  wisherNeedsNoValue: true,

  fit({ separator }, samples, partnerSamples) {
    const sides = [...new Set([samples, partnerSamples])];
    const [values, wishes] = [sides.map(({ value }) => value), sides.map(({ wanted }) => wanted)];
    const [held, wanted] = [values, wishes].map((some) => some.flatMap((sample) => sample.tally()));
    return { separator, ...fitChoices(held, wanted), ...fitLabels(values) };
  },
  reading: choiceReading,

  accepts(_, { wanted }, { value }) {
    return (wisher, other) => {
      const [start, end] = [wanted.spans[2 * wisher], wanted.spans[2 * wisher + 1]];
      for (let held = value.spans[2 * other]; held < value.spans[2 * other + 1]; held++) {
        for (let at = start; at < end; at++) if (wanted.items[at] === value.items[held]) return true;
      }
      return start === end;
    };
  },

  masks: (_, owners, partners, wisher) => [
    wisher === 'owner'
      ? { kind: 'shares', mine: owners.wanted, theirs: partners.value, emptyAccepts: wisher }
      : { kind: 'shares', mine: owners.value, theirs: partners.wanted, emptyAccepts: wisher },
  ],
};
