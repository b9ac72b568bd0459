import type { Field } from '../comparators/field.js';
import type { Cell } from '../core/cell.js';
import { columnKey } from '../core/column-name.js';
import { blankTest } from '../values/blank.js';
import type { Rule } from '../rules/rule.js';
import type { Side } from '../core/node-table.js';
import type { AddressSource } from './address.js';
import type { ComputedColumns } from './computed-columns.js';

export interface FittedField {
  readonly compare: Field['compare'];
  readonly weight: number;
  /** For a field that the model did not name. */
  readonly label?: string;
  readonly column: readonly string[];
  /** Equal to `column` where the model names no other. A boost of one side has none for the other. */
  readonly against: readonly string[];
  /** The similarity where `column`'s value is missing, and where `against`'s is. Absent if both are 0. */
  readonly ifBlank?: readonly [number, number];
  /** The comparator's own: scales, spellings, text statistics. */
  readonly fitted: object;
}

export interface FittedRule {
  readonly rule: Rule;
  /** How each side spells the rule's values. */
  readonly fitted: Record<Side, object>;
}

/** A model with nothing left open. It is plain JSON, and part of the stored format. */
export interface FittedModel {
  readonly bipartite: boolean;
  readonly topK: number;
  readonly threshold: number;
  readonly search: 'auto' | 'exact' | 'lsh';
  readonly recall: number;
  readonly missing: readonly string[];
  /** The keys of the columns in which `NA` is, or may be, a code. Absent if the model has its own `missing`. */
  readonly naCodes?: Record<'value' | 'ambiguous', readonly string[]>;
  /** The columns of fields and rules that had no value to be fitted to. */
  readonly unfitted?: readonly string[];
  readonly fields: readonly FittedField[];
  readonly rules: readonly FittedRule[];
  /** Set if one person may stand on both sides. Two nodes with one e-mail address are then never paired. */
  readonly addresses?: Record<Side, AddressSource>;
  readonly computed?: Record<Side, ComputedColumns>;
  /** Set with derived columns: the model's own date, or else that of the fit. */
  readonly today?: string;
  /** Set if derived columns count to each new day, and not to a date of the model's. */
  readonly isDaily?: true;
  /** The nodes that it was fitted on, and their columns. */
  readonly nodeCount: number;
  readonly columns: Record<Side, readonly string[]>;
}

export type BlankTestOf = (column: string) => (cell: Cell) => boolean;

export function blankTestsOf({ missing, naCodes }: Pick<FittedModel, 'missing' | 'naCodes'>): BlankTestOf {
  const [usual, ofCodes] = [false, true].map((naIsValue) => blankTest(missing, { naIsValue }));
  return (column) => (naCodes?.value.includes(columnKey(column)) ? ofCodes : usual);
}

/** What a fit's derived columns count to on a day. Undefined if the day makes no difference. */
export function todayUnder({ isDaily }: FittedModel, day: string): string | undefined {
  return isDaily && day;
}

export function sameColumns(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((name, index) => name === b[index]);
}

export function fieldLabel({ label, column, against }: FittedField): string {
  if (label) return label;
  return sameColumns(column, against) || against.length === 0 || column.length === 0
    ? (column.length > 0 ? column : against).join('+')
    : `${column.join('+')}~${against.join('+')}`;
}
