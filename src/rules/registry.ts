import type { Values } from '../comparators/encoded.js';
import { among } from './among.js';
import { between } from './between.js';
import { near } from './near.js';
import type { Inputs, RuleKind } from './rule-kind.js';
import type { Rule } from './rule.js';
import { different, same } from './same.js';
import { shares } from './shares.js';

export const RULES: Record<Rule['rule'], RuleKind<Rule, object, Inputs<Values>>> = {
  same,
  different,
  shares,
  near,
  among,
  between,
};

/** A wish can hold for one node of a pair and not for the other. */
export function isWish(rule: Rule): boolean {
  return Object.keys(RULES[rule.rule].columns(rule)).length > 1;
}
