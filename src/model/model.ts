import type { Field } from '../comparators/field.js';
import type { Rule } from '../rules/rule.js';
import type { AssignSettings } from './assign-settings.js';

/** What is scored, who is eligible, and how long lists are. What it leaves open is inferred or fitted from the data. */
export interface Model {
  /** The id column of the files, or that of each side. */
  id?: string | { left?: string; right?: string };
  /** What the console calls the sides, such as "Mentees" and "Mentors". They play no part in a score. */
  sideNames?: { left?: string; right?: string };
  /**
   * Whether rows with one e-mail address are one person, who is a duplicate within a side and never their own partner
   * across two. Default: true if the `compatibility` preset infers the fields.
   */
  people?: boolean;
  /** What is scored. With `[]`, every eligible pair scores 1. */
  fields?: Field[];
  rules?: Rule[];
  /** The length of a list, 1 to 1,000. Default 100. */
  topK?: number;
  /** A listed score is strictly greater. From 0 to 1; default 0.05. */
  threshold?: number;
  matchType?: 'auto' | 'symmetric' | 'bipartite';
  /** Splits one table into two sides by the value of a column. */
  partition?: { column: string; left: string; right: string };
  search?: 'auto' | 'exact' | 'lsh';
  /** The recall that LSH works towards. Default 0.95. */
  recall?: number;
  /** Columns made from a date, which fields and rules use like any other. */
  derive?: Record<string, Derivation>;
  /** The date that they count to, as `2031-03-25`. Default: the run's UTC date. */
  today?: string;
  /** From 0, the default, to 1: how far to even out how often nodes are listed. */
  balance?: number;
  /** Spellings that count as blank, in any letter case. */
  missing?: string[];
  assign?: AssignSettings;
}

/** In whole years or days since a column's date. */
export type Derivation = ({ yearsSince: string } | { daysSince: string }) & { order?: 'dmy' | 'mdy' };

/** Whether a model's values change with the day. */
export function isDaily({ derive = {}, today }: Model): boolean {
  return Object.keys(derive).length > 0 && today === undefined;
}

/** How fields are chosen when the model has none. */
export type Preset = 'compatibility' | 'linkage';

export const MODEL_DEFAULTS = {
  topK: 100,
  threshold: 0.05,
  search: 'auto',
  recall: 0.95,
  missing: [
    'na',
    'n/a',
    '#n/a',
    'null',
    'nan',
    '?',
    '-',
    '--',
    '.',
    '\\n',
    '<na>',
    '<null>',
    '(null)',
    '[null]',
    '(blank)',
    'n.a.',
    'n/d',
    'k.a.',
    'undefined',
  ],
} as const;
