// A test of one node's value against constants. Its reading does the test, and gives 1 for a value that passes.
import type { Sample } from '../comparators/comparator.js';
import type { Points, Reading } from '../comparators/encoded.js';
import type { Cell } from '../core/cell.js';
import { InputError } from '../core/errors.js';
import { among, type FittedAmong } from './among.js';
import { between } from './between.js';
import { type BoundsSpelling, fitBounds, limitReading, valueReading } from './between-values.js';
import { anyOf, type Mask, type Wisher } from './mask.js';
import type { Inputs, PlainRuleKind } from './rule-kind.js';
import type { IsRule } from './rule.js';

type FittedIs =
  | { values: Cell; choices: FittedAmong }
  | { limits: Partial<Record<'min' | 'max', Cell>>; spelling: BoundsSpelling };

/** The constants, as though one node had them for its wish. */
function sampleOf(cells: Cell[], { side, names }: Sample): Sample {
  return {
    side,
    names,
    size: cells.length,
    tally: () => cells.map((cell) => [cell, 1]),
    cells: (node) => [cells[node]],
  };
}

function fitLimits({ column, min, max, decimal, order }: IsRule, samples: Sample[]): FittedIs {
  const given = Object.entries({ min, max }).flatMap(([key, limit]): [string, Cell][] =>
    limit === undefined ? [] : [[key, typeof limit === 'number' ? { json: String(limit) } : limit]],
  );
  const own = {
    value: samples[0],
    limits: sampleOf(
      given.map(([, cell]) => cell),
      samples[0],
    ),
  };
  const spelling = fitBounds(
    { rule: 'between', column, decimal, order },
    own,
    samples[1] ? { value: samples[1] } : own,
  );
  const reading = limitReading(spelling);
  for (const [key, cell] of given) {
    if (reading.read([cell])) continue;
    throw new InputError({
      code: 'bad-model',
      problem: `The "${key}" of the rule on "${column}" is no ${reading.noun}, as that column's values are.`,
      fix: 'Write it as the column writes its values.',
    });
  }
  return { limits: Object.fromEntries(given), spelling };
}

function amongTest({ values, choices }: Extract<FittedIs, { values: Cell }>): Reading {
  const [held, wanted] = ['value', 'constants'].map(
    (input) => among.reading(choices, input) as Reading & { shape: 'set' },
  );
  const accepted = new Set(wanted.read([values])?.items);
  return {
    shape: 'point',
    width: 1,
    noun: 'category',
    read: (cells) => [Number(held.read(cells)?.items.some((item) => accepted.has(item)))],
  };
}

function limitsTest(
  { limits, spelling }: Extract<FittedIs, { spelling: object }>,
  reading = valueReading(spelling),
): Reading {
  const pointOf = (point: readonly number[]): Points => ({
    shape: 'point',
    width: reading.width,
    coordinates: Float64Array.from(point),
  });
  const ends = Object.entries(limits).map(
    ([key, cell]) => [key, pointOf(limitReading(spelling).read([cell])!)] as const,
  );
  const value = pointOf([0, 0, 0]);
  const accepts = between.accepts({ rule: 'between', column: '' }, Object.fromEntries(ends), { value });
  return {
    shape: 'point',
    width: 1,
    noun: reading.noun,
    read(cells) {
      const point = reading.read(cells);
      if (point) value.coordinates.set(point);
      return point && [Number(accepts(0, 0))];
    },
    adapt(cells) {
      const adapted = reading.adapt?.(cells) as typeof reading | undefined;
      return adapted && limitsTest({ limits, spelling }, adapted);
    },
  };
}

const passes = ({ value }: Inputs<Points>, row: number): boolean => value.coordinates[row] === 1;

export const is: PlainRuleKind<IsRule, FittedIs, Inputs<Points>> = {
  options(z) {
    const { column, decimal, order } = between.options(z);
    const limit = z.union([z.number(), z.string().min(1)]).optional();
    const values = z
      .array(z.union([z.string().min(1), z.number(), z.boolean()]))
      .min(1)
      .optional();
    return { column, values, min: limit, max: limit, side: z.enum(['left', 'right']).optional(), decimal, order };
  },

  faultOf({ column, values, min, max }) {
    if (!values === (min === undefined && max === undefined))
      return `needs for "${column}" either "values", or "min" or "max"`;
    const isBackwards = typeof min === 'number' && typeof max === 'number' && min > max;
    return isBackwards ? `has "min" above "max", so no value of "${column}" can pass` : undefined;
  },

  columns: (rule, side) => ({ value: side && rule.side && side !== rule.side ? [] : [rule.column] }),
  isDirected: ({ side }) => side === undefined,

  label({ column, values, min, max, side }) {
    const limits = [min === undefined ? [] : `at least ${min}`, max === undefined ? [] : `at most ${max}`].flat();
    return `${side ? `${side} ` : ''}${column} is ${values?.join(' or ') ?? limits.join(' and ')}`;
  },

  fit(rule, samples, partnerSamples) {
    const read = [...new Set([samples.value, partnerSamples.value])].filter(({ names }) => names.length > 0);
    if (!rule.values) return fitLimits(rule, read);
    const values = { json: JSON.stringify(rule.values.map(String)) };
    const [own, other = own] = read.map((value) => ({ value, wanted: sampleOf([values], value) }));
    return { values, choices: among.fit({ rule: 'among', column: rule.column, wanted: '' }, own, other) };
  },

  reading: (fitted) => ('values' in fitted ? amongTest(fitted) : limitsTest(fitted)),

  // With `side`, the other side reads no column, and so never passes.
  accepts:
    ({ side }, wishers, others) =>
    (wisher, other) =>
      passes(others, other) || (side !== undefined && passes(wishers, wisher)),

  masks({ side }, owners, partners, wisher) {
    const of = (who: Wisher): Mask[] => [
      { kind: 'node', of: who, passes: (row) => passes(who === 'owner' ? owners : partners, row) },
    ];
    return side ? anyOf([of('owner'), of('partner')]) : of(wisher === 'owner' ? 'partner' : 'owner');
  },
};
