interface RuleOver<Columns> {
  column: Columns;
  /** With `false`, a node's list obeys its own wish alone. Default `true`. */
  mutual?: boolean;
}

export interface SameRule extends RuleOver<string> {
  rule: 'same';
}

export interface DifferentRule extends RuleOver<string> {
  rule: 'different';
}

export interface SharesRule extends RuleOver<string> {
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
  decimal?: '.' | ',';
  order?: 'dmy' | 'mdy';
}

export type Rule = SameRule | DifferentRule | SharesRule | NearRule | AmongRule | BetweenRule;
