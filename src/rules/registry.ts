import type { Values } from '../comparators/encoded.js';
import { among } from './among.js';
import { between } from './between.js';
import { anyRule, noneRule, type PlainRuleKinds } from './combined.js';
import { covers } from './covers.js';
import { is } from './is.js';
import { near } from './near.js';
import type { Inputs, RuleKind } from './rule-kind.js';
import type { Rule } from './rule.js';
import { different, same } from './same.js';
import { shares } from './shares.js';

export const PLAIN_RULES: PlainRuleKinds = { same, different, shares, near, among, between, covers, is };

export const RULES: Record<Rule['rule'], RuleKind<Rule, object, Inputs<Values>>> = {
  ...PLAIN_RULES,
  any: anyRule(PLAIN_RULES),
  none: noneRule(PLAIN_RULES),
};
