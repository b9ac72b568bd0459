import { expect, test } from 'vitest';
import { inferFields } from '../../src/model/infer.js';
import { FIRST_FORMS } from './first-forms.js';
import { fillIn, type FormPair } from './invented-forms.js';
import { SECOND_FORMS } from './second-forms.js';
import { THIRD_FORMS } from './third-forms.js';

const SEEDS = 10;

/** Over all seeds: the true pairings that there are and that were found, and each field that is none of them. */
function trial(form: FormPair) {
  const truth = form.questions.filter(([left, right]) => left && right).map(([left, right]) => `${left} ~ ${right}`);
  const made = Array.from({ length: SEEDS }, (_, seed) =>
    inferFields(fillIn(form, seed + 1), { preset: 'compatibility', bipartite: true, model: {} }).fields.map(
      ({ column, against = column }) => `${String(column)} ~ ${String(against)}`,
    ),
  ).flat();
  const wrong = made.filter((pairing) => !truth.includes(pairing));
  return { found: (made.length - wrong.length) / (truth.length * SEEDS), wrong };
}

test.each([...FIRST_FORMS, ...SECOND_FORMS, ...THIRD_FORMS])(
  '$name: true pairings are found, and no false one',
  (form) => {
    const { found, wrong } = trial(form);
    expect(wrong).toEqual([]);
    expect(found).toBeGreaterThanOrEqual(0.4);
  },
);
