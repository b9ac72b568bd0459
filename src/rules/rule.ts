import type { Side } from '../core/node-table.js';

interface RuleOver<Columns> {
  column: Columns;
  /** With `false`, a node's list obeys its own wish alone. Default `true`. */
  mutual?: boolean;
}

interface RuleBetweenColumns extends RuleOver<string> {
  /** The other node's column, where it differs. In a bipartite group, the right node's. */
  against?: string;
}

export interface SameRule extends RuleBetweenColumns {
  rule: 'same';
}

export interface DifferentRule extends RuleBetweenColumns {
  rule: 'different';
}

export interface SharesRule extends RuleBetweenColumns {
  rule: 'shares';
  separator?: string;
}

export interface NearRule extends RuleOver<[latitude: string, longitude: string]> {
  rule: 'near';
  /** A distance, or the column of each node's own limit. */
  km: number | string;
}

export interface AmongRule extends RuleOver<string> {
  rule: 'among';
  /** The column that lists the values a node accepts. */
  wanted: string;
  separator?: string;
}

export interface BetweenRule extends RuleOver<string> {
  rule: 'between';
  /** The columns of each node's own limits. At least one is needed. */
  min?: string;
  max?: string;
  /** A number in `column` that stands for "unknown", such as -99, and counts as missing. `null` says that none does. */
  unknown?: number | null;
  decimal?: '.' | ',';
  order?: 'dmy' | 'mdy';
}

export interface CoversRule extends RuleOver<string> {
  rule: 'covers';
  /** The column that lists the items a node needs, all of them. */
  wanted: string;
  separator?: string;
}

/** It needs `values`, or else `min`, `max` or both. */
export interface IsRule extends RuleOver<string> {
  rule: 'is';
  values?: (string | number | boolean)[];
  /** A number, or text as a cell would hold it, such as a date. */
  min?: number | string;
  max?: number | string;
  /** Whose value it is, in a bipartite group. Without it, the other node's. */
  side?: Side;
  decimal?: '.' | ',';
  order?: 'dmy' | 'mdy';
}

export type PlainRule =
  | SameRule
  | DifferentRule
  | SharesRule
  | NearRule
  | AmongRule
  | BetweenRule
  | CoversRule
  | IsRule;

export interface CombinedRule {
  rule: 'any' | 'none';
  /** They have no `mutual` of their own. */
  rules: PlainRule[];
  mutual?: boolean;
}

export type Rule = PlainRule | CombinedRule;

export function plainRules(rules: readonly Rule[] = []): PlainRule[] {
  return rules.flatMap((rule) => ('rules' in rule ? rule.rules : rule));
}
