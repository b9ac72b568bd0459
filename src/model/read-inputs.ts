import type { Reading } from '../comparators/encoded.js';
import { COMPARATORS } from '../comparators/registry.js';
import type { Side } from '../core/node-table.js';
import { RULES } from '../rules/registry.js';
import { startReading } from './computed-columns.js';
import { type FittedModel, sameColumns } from './fitted-model.js';

/** Some columns of one side, and how a field or a rule reads them. */
export interface ReadInput {
  /** Its place in the model, such as `fields[2]`. */
  key: string;
  side: Side;
  names: readonly string[];
  reading: Reading;
}

/** For each field and each rule, the inputs that it compares with each other. */
export function readInputsOf({
  fields,
  rules,
  bipartite,
  computed,
}: Pick<FittedModel, 'fields' | 'rules' | 'bipartite' | 'computed'>): ReadInput[][] {
  const partnerSide = bipartite ? 'right' : 'left';
  const sides = [...new Set<Side>(['left', partnerSide])];
  const ofFields = fields.map(({ compare, fitted, column, against }, index): ReadInput[] => {
    const key = `fields[${index}]`;
    const first: ReadInput = { key, side: 'left', names: column, reading: COMPARATORS[compare].reading(fitted, 0) };
    if (!bipartite && sameColumns(column, against)) return [first];
    return [first, { key, side: partnerSide, names: against, reading: COMPARATORS[compare].reading(fitted, 1) }];
  });
  const ofRules = rules.map(({ rule, fitted }, index) =>
    sides.flatMap((side) =>
      Object.entries(RULES[rule.rule].columns(rule, bipartite ? side : undefined)).map(([input, names]): ReadInput => ({
        key: `rules[${index}]`,
        side,
        names,
        reading: RULES[rule.rule].reading(fitted[side], input),
      })),
    ),
  );
  const ofDerived = sides.flatMap((side) =>
    (computed?.[side].derived ?? []).map(({ name, source, spelling }): ReadInput[] => [
      { key: `derive.${name}`, side, names: [source], reading: startReading(spelling) },
    ]),
  );
  return [...ofFields, ...ofRules, ...ofDerived].map((inputs) => inputs.filter(({ names }) => names.length > 0));
}
