import { categoryReading, fitLabels, type FittedLabels } from '../comparators/category.js';
import { oneColumn } from '../comparators/comparator.js';
import { type Codes, MISSING_CODE } from '../comparators/encoded.js';
import { comparedColumns, comparedLabel, comparedSamples, comparedValues } from './against.js';
import type { Inputs, PlainRuleKind } from './rule-kind.js';
import type { DifferentRule, SameRule } from './rule.js';

function equalityRule<Given extends SameRule | DifferentRule>(
  kind: Given['rule'],
): PlainRuleKind<Given, FittedLabels, Inputs<Codes>> {
  const wantsEqual = kind === 'same';
  return {
    options: oneColumn,
    columns: comparedColumns,
    label: comparedLabel,
    fit: (_, samples, partnerSamples) => fitLabels(comparedSamples(samples, partnerSamples)),
    reading: categoryReading,
    accepts(_, wishers, others) {
      const [mine, theirs] = Object.values(comparedValues(wishers, others)).map(({ codes }) => codes);
      return (wisher, other) => (mine[wisher] !== MISSING_CODE && mine[wisher] === theirs[other]) === wantsEqual;
    },
    masks: (_, owners, partners, wisher) => [{ kind, ...comparedValues(owners, partners, wisher) }],
  };
}

export const same = equalityRule<SameRule>('same');
export const different = equalityRule<DifferentRule>('different');
