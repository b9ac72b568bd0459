import { columnKey } from '../core/column-name.js';
import type { FittedModel } from './fitted-model.js';
import type { Field } from '../comparators/field.js';
import { RULES } from '../rules/registry.js';
import { wishesIn } from '../rules/rule-kind.js';
import { type PlainRule, plainRules } from '../rules/rule.js';
import type { Model } from './model.js';

/** The columns in which a node states what it accepts under a rule. */
export function wishColumns(rule: PlainRule): string[] {
  return wishesIn(RULES[rule.rule].columns(rule)).flat();
}

export function wishColumnsOf({ rules }: Model): Set<string> {
  return new Set(plainRules(rules).flatMap(wishColumns));
}

/** What a field reads on the left, and on its partners' side. A boost of one side reads nothing on the other. */
export function columnsOfField(field: Field): [column: string[], against: string[]] {
  const side = 'side' in field ? field.side : undefined;
  return [side === 'right' ? [] : [field.column].flat(), side === 'left' ? [] : [field.against ?? field.column].flat()];
}

/** Every column that a model's fields, rules, derived columns and partition name. */
export function namedColumns({ fields = [], rules = [], partition, derive = {} }: Model): string[] {
  return [
    ...fields.flatMap((field) => [field.column, field.against ?? []].flat()),
    ...rules.flatMap((rule) => Object.values(RULES[rule.rule].columns(rule)).flat()),
    ...Object.values(derive).map((derivation) =>
      'yearsSince' in derivation ? derivation.yearsSince : derivation.daysSince,
    ),
    ...(partition ? [partition.column] : []),
  ];
}

/** Whether a model reads a column, however its name is spelt. No other column of a stored group is loaded or compared. */
export function readsColumn(model: Model | FittedModel): (column: string) => boolean {
  const named = 'nodeCount' in model ? columnsOfFit(model) : namedColumns(model);
  const keys = new Set(named.map(columnKey));
  return (column) => keys.has(columnKey(column));
}

function columnsOfFit({ fields, rules, addresses, computed }: FittedModel): string[] {
  return [
    ...Object.values(computed ?? {}).flatMap(({ derived }) => derived.map(({ source }) => source)),
    ...Object.values(addresses ?? {}).flatMap((source) => (source === 'id' ? [] : source.column)),
    ...fields.flatMap(({ column, against }) => [...column, ...against]),
    ...namedColumns({ rules: rules.map(({ rule }) => rule) }),
  ];
}
