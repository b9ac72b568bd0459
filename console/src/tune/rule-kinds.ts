import type { ColumnFacts, Rule, RuleKind } from '../api/shapes.js';
import { guessPlace } from './column-inputs.js';

export const FIRST_KM = 50;

/** The keys that mean the same under every kind of rule that takes them. */
const SHARED_KEYS: Partial<Record<keyof Rule, RuleKind[]>> = {
  against: ['same', 'different', 'shares'],
  wanted: ['among', 'covers'],
  separator: ['shares', 'among', 'covers'],
};

/** What a new rule of a kind starts with. The controls mark what is left to choose. */
const STARTS: Partial<Record<RuleKind, Partial<Rule>>> = {
  among: { wanted: '' },
  covers: { wanted: '' },
  is: { values: [] },
};

export const isCombined = (kind: RuleKind): boolean => kind === 'any' || kind === 'none';

/** The rule under another condition, with every choice that still has a place. */
export function withKind(rule: Rule, kind: RuleKind, columns: ColumnFacts[]): Rule {
  const { mutual, ...plain } = rule;
  if (isCombined(kind)) return { rule: kind, rules: rule.rules ?? [plain], mutual };
  if (rule.rules) return withKind({ ...rule.rules[0], mutual }, kind, columns);
  if (kind === rule.rule) return rule;
  if (kind === 'near') return { rule: kind, column: guessPlace(columns), km: FIRST_KM, mutual };

  const kept = Object.entries(rule).filter(([key]) => SHARED_KEYS[key as keyof Rule]?.includes(kind));
  const column = typeof rule.column === 'string' ? rule.column : '';
  return { rule: kind, column, ...STARTS[kind], ...Object.fromEntries(kept), mutual };
}
