import type { Field } from '../comparators/field.js';
import { InputError } from '../core/errors.js';
import type { OnNote } from '../core/notes.js';
import { PLAIN_RULES } from '../rules/registry.js';
import { type PlainRule, plainRules } from '../rules/rule.js';
import { sourceOf } from './computed-columns.js';
import { columnsOfField, wishColumns } from './model-columns.js';
import type { Model } from './model.js';
import { nearestName } from '../core/nearest-name.js';
import type { SideSamples } from './side-samples.js';

type Lack = [name: string, sides: SideSamples[]];

function lacksOn(side: SideSamples, names: string | readonly string[]): Lack[] {
  return [names].flat().flatMap((name): Lack[] => (side.lacks(name) ? [[name, [side]]] : []));
}

/** A wish needs its columns on one side only, and then the value on the other. */
function lacksOfRule(rule: PlainRule, left: SideSamples, partners: SideSamples): Lack[] {
  const [kind, wishes] = [PLAIN_RULES[rule.rule], wishColumns(rule)];
  const lacks = wishes
    .filter((name) => left.lacks(name) && partners.lacks(name))
    .map((name): Lack => [name, [left, partners]]);
  for (const [side, wishers] of [
    [left, partners],
    [partners, left],
  ]) {
    const { value, against = [] } = kind.columns(rule, left === partners ? undefined : side.side);
    const isNeeded = !kind.wisherNeedsNoValue || wishes.some((name) => !wishers.lacks(name));
    if (isNeeded) lacks.push(...lacksOn(side, [...value, ...against]));
  }
  return lacks;
}

/** Refuses, or warns of, every column that the model names and the nodes lack. */
export function checkColumns(
  { fields, rules = [], derive = {} }: Model & { fields: Field[] },
  left: SideSamples,
  partners: SideSamples,
  { lackingColumn, onNote }: { lackingColumn: 'error' | 'warning'; onNote?: OnNote },
): void {
  const lacks = [
    ...fields.flatMap((field) =>
      columnsOfField(field).flatMap((names, operand) => lacksOn(operand === 0 ? left : partners, names)),
    ),
    ...Object.values(derive).flatMap((derivation): Lack[] => {
      const { source } = sourceOf(derivation);
      return left.lacks(source) && partners.lacks(source) ? [[source, [left, partners]]] : [];
    }),
    ...plainRules(rules).flatMap((rule) => lacksOfRule(rule, left, partners)),
  ];
  const problems = new Set(
    lacks.map(([name, sides]) => {
      const whose = left === partners || sides.length > 1 ? 'the' : `the ${sides[0].side}`;
      const guess = nearestName(
        name,
        sides.flatMap((side) => side.columns),
      );
      return `The model names the column "${name}", which ${whose} nodes lack.${guess ? ` Did you mean "${guess}"?` : ''}`;
    }),
  );
  if (problems.size === 0) return;
  if (lackingColumn === 'warning') {
    for (const problem of problems)
      onNote?.({ level: 'warning', code: 'column-lacking', message: `${problem} It counts as blank.` });
    return;
  }
  const known = [...new Set([...left.columns, ...partners.columns])];
  const isLacked = (column: string): boolean => lacks.some(([name]) => name === column);
  const takesSide =
    fields.some((field) => field.compare === 'boost' && isLacked(field.column)) ||
    plainRules(rules).some((rule) => rule.rule === 'is' && isLacked(rule.column));
  const orElse = takesSide
    ? ', or say whose column it is with "side"'
    : ', or give the right side\'s name as "against"';
  throw new InputError({
    code: 'no-such-column',
    problem: [...problems].join('\n'),
    fix:
      `Correct the name${left === partners ? '' : orElse}. ` +
      `The columns are: ${known.slice(0, 40).join(', ')}${known.length > 40 ? '…' : '.'}`,
  });
}
