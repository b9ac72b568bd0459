import type { Model, Rule, RuleKind, Side } from '../api/shapes.js';
import { columnsOf, quoted } from './model-words.js';
import { whole } from './numbers.js';

/** The names of the sides, where there are two. */
export type SideNames = Record<Side, string> | undefined;

const either = new Intl.ListFormat('en', { type: 'disjunction' });

function compared({ column, against }: Rule, sides: SideNames, relation: string): string | undefined {
  if (against === undefined || against === column) return undefined;
  return sides
    ? `${quoted(column)} (${sides.left}) ${relation} ${quoted(against)} (${sides.right})`
    : `one’s ${quoted(column)} ${relation} the other’s ${quoted(against)}`;
}

function limits(min: string | number | undefined, max: string | number | undefined): string {
  if (min !== undefined && max !== undefined) return `between ${min} and ${max}`;
  return max === undefined ? `at least ${min ?? '…'}` : `at most ${max}`;
}

const own = (column: Rule['min']): string | undefined =>
  column === undefined ? undefined : `one’s own ${quoted(String(column))}`;

const inner = ({ rules = [] }: Rule, sides: SideNames): string =>
  rules.map((rule) => CLAUSES[rule.rule](rule, sides)).join(', or if ');

/** Each follows "if". */
const CLAUSES: Record<RuleKind, (rule: Rule, sides: SideNames) => string> = {
  same: (rule, sides) => compared(rule, sides, 'is the same as') ?? `both have the same ${quoted(rule.column)}`,
  different: (rule, sides) => compared(rule, sides, 'differs from') ?? `the two differ in ${quoted(rule.column)}`,
  shares: (rule, sides) =>
    compared(rule, sides, 'has something in common with') ??
    `the two have something in common in ${quoted(rule.column)}`,
  near: ({ column, km = 0 }) =>
    `the other is within ${typeof km === 'number' ? `${whole(km)} km` : `${own(km)}, in km`} (by ${columnsOf(column).map(quoted).join(' and ')})`,
  among: ({ column, wanted }) => `the other’s ${quoted(column)} is among ${own(wanted)}`,
  between: ({ column, min, max }) => `the other’s ${quoted(column)} is ${limits(own(min), own(max))}`,
  covers: ({ column, wanted }) => `the other’s ${quoted(column)} has everything in ${own(wanted)}`,
  is({ column, values, min, max, side }, sides) {
    const whose = side ? `${quoted(column)} (${sides?.[side] ?? `${side} side`})` : `the other’s ${quoted(column)}`;
    return `${whose} is ${values ? either.format(values.map((value) => quoted(String(value)))) || '…' : limits(min, max)}`;
  },
  any: inner,
  none: inner,
};

/** Whether one of a pair may accept the other, and not be accepted in turn. */
export function hasDirection(rule: Rule, sides: SideNames): boolean {
  if (rule.rules) return rule.rules.some((one) => hasDirection(one, sides));
  if (rule.rule === 'is') return rule.side === undefined;
  if (rule.against !== undefined) return !sides;
  return rule.rule === 'between' || rule.wanted !== undefined || typeof rule.km === 'string';
}

export function ruleSentence(rule: Rule, sides: SideNames): string {
  const opening = rule.rule === 'none' ? 'A pair is never allowed if' : 'A pair is allowed only if';
  const sentence = `${opening} ${CLAUSES[rule.rule](rule, sides)}.`;
  if (!hasDirection(rule, sides)) return sentence;
  return `${sentence} ${rule.mutual === false ? 'A list obeys only its owner’s wish.' : 'This holds both ways.'}`;
}

/** One text for each of a model's rules. */
export function ruleSentences({ rules = [] }: Pick<Model, 'rules'>, sides: SideNames): string[] {
  return rules.map((rule) => ruleSentence(rule, sides));
}
