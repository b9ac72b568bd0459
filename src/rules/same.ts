import { categoryReading, fitLabels, type FittedLabels } from '../comparators/category.js';
import { type Codes, MISSING_CODE } from '../comparators/encoded.js';
import type { RuleKind } from './rule-kind.js';
import type { DifferentRule, SameRule } from './rule.js';

function equalityRule<Given extends SameRule | DifferentRule>(
  kind: Given['rule'],
): RuleKind<Given, FittedLabels, { value: Codes }> {
  const wantsEqual = kind === 'same';
  return {
    options: (z) => ({ column: z.string().min(1) }),
    columns: ({ column }) => ({ value: [column] }),
    fit: (_, samples, partnerSamples) => fitLabels([samples.value, partnerSamples.value]),
    reading: categoryReading,
    accepts(_, { value: { codes: mine } }, { value: { codes: theirs } }) {
      return (wisher, other) => (mine[wisher] !== MISSING_CODE && mine[wisher] === theirs[other]) === wantsEqual;
    },
    masks: (_, owners, partners) => [{ kind, mine: owners.value, theirs: partners.value }],
  };
}

export const same = equalityRule<SameRule>('same');
export const different = equalityRule<DifferentRule>('different');
