import { InputError } from '../core/errors.js';
import { plainRules } from '../rules/rule.js';
import type { Model } from './model.js';

/** Refuses a `side` in a symmetric group, and a boost that names none in a bipartite one. */
export function checkSides({ fields = [], rules = [] }: Model, bipartite: boolean): void {
  const sided = [
    ...fields.flatMap((field, index) => (field.compare === 'boost' ? { ...field, key: `fields[${index}]` } : [])),
    ...rules.flatMap((outer, index) =>
      plainRules([outer]).flatMap((rule) =>
        rule.rule === 'is' && rule.side ? { ...rule, key: `rules[${index}]` } : [],
      ),
    ),
  ];
  const wrong = sided.filter(({ side }) => (side !== undefined) !== bipartite);
  if (wrong.length === 0) return;
  const fault = bipartite ? 'needs a "side", since the group has two' : 'has a "side", but the group has only one';
  throw new InputError({
    code: 'bad-model',
    problem: wrong.map(({ key, column }) => `${key}, on "${column}", ${fault}.`).join('\n'),
    fix: bipartite
      ? 'Say whose column it is: "side": "left" or "right".'
      : 'Take "side" out, or give the group a right side.',
  });
}
