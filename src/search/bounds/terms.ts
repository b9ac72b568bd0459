import type { Bound } from '../../comparators/comparator.js';
import { COMPARATORS } from '../../comparators/registry.js';
import { RULES } from '../../rules/registry.js';
import type { Mask } from '../../rules/mask.js';
import { type Blanks, blanksOf } from '../../scoring/blanks.js';
import { ScoreFormula } from '../../scoring/formula.js';
import type { SideView } from '../../snapshot/side-view.js';

/** One direction of one field. */
export interface Term<B extends Bound = Bound> {
  readonly bound: B;
  /** Its part of a perfect score, from 0 to 1. */
  readonly share: number;
  readonly blanks?: Blanks;
}

export type TermOf<Kind extends Bound['kind']> = Term<Extract<Bound, { kind: Kind }>>;

export function termsOf(view: SideView): Term[] {
  const formula = new ScoreFormula(view);
  return view.fields.flatMap(({ field, directions }) =>
    directions.map((operands) => ({
      bound: COMPARATORS[field.compare].bound(field.fitted, operands),
      share: formula.shareOf(field.weight) / directions.length,
      blanks: blanksOf(field, operands),
    })),
  );
}

/** `same` comes first: it is the cheapest, and skips whole tiles. */
export function masksOf({ checks }: SideView): Mask[] {
  return checks
    .flatMap(({ rule, owners, partners, wisher }) => RULES[rule.rule].masks(rule, owners, partners, wisher))
    .sort((a, b) => Number(b.kind === 'same') - Number(a.kind === 'same'));
}
