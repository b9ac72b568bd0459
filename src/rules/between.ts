import type { Sample } from '../comparators/comparator.js';
import type { Points } from '../comparators/encoded.js';
import { quantityReading } from '../comparators/quantity.js';
import type { Cell } from '../core/cell.js';
import { fitDateOrder, readDate } from '../values/date.js';
import { fitDecimal, readNumber } from '../values/number.js';
import { type Interval, intervalMasks } from './interval.js';
import type { Inputs, RuleKind } from './rule-kind.js';
import type { BetweenRule } from './rule.js';

type Spelling = { decimal: '.' | ',' } | { order: 'dmy' | 'mdy' };
type Encoded = Inputs<Points>;

/** Looks at both sides, since one side may have only the value and the other only the wish. */
function holdsDates(samples: readonly Sample[]): boolean {
  const isNumber = (cell: Cell): boolean =>
    !Number.isNaN(readNumber(cell, '.')) || !Number.isNaN(readNumber(cell, ','));
  const isDate = (cell: Cell): boolean => !Number.isNaN(readDate(cell, 'dmy')) || !Number.isNaN(readDate(cell, 'mdy'));
  let lead = 0;
  for (const sample of new Set(samples)) {
    for (const [cell, count] of sample.tally()) lead += isNumber(cell) ? -count : isDate(cell) ? count : 0;
  }
  return lead > 0;
}

function intervalOf(wishers: Encoded, others: Encoded): Interval {
  const end = (points: Points | undefined, endless: number): ((row: number) => number) =>
    points ? (row) => (Number.isNaN(points.coordinates[row]) ? endless : points.coordinates[row]) : () => endless;
  return {
    value: (row) => others.value.coordinates[row],
    low: end(wishers.min, -Infinity),
    high: end(wishers.max, Infinity),
  };
}

export const between: RuleKind<BetweenRule, Spelling, Encoded> = {
  options: (z) => ({
    column: z.string().min(1),
    min: z.string().min(1).optional(),
    max: z.string().min(1).optional(),
    decimal: z.enum(['.', ',']).optional(),
    order: z.enum(['dmy', 'mdy']).optional(),
  }),

  columns: ({ column, min, max }) => ({ value: [column], ...(min && { min: [min] }), ...(max && { max: [max] }) }),
  wisherNeedsNoValue: true,

  fit({ decimal, order, column }, samples, partnerSamples) {
    if (order) return { order };
    if (decimal) return { decimal };
    const own = Object.values(samples);
    const tally = own.flatMap((sample) => sample.tally());
    return holdsDates([...own, ...Object.values(partnerSamples)])
      ? { order: fitDateOrder(tally, column) }
      : { decimal: fitDecimal(tally, column) };
  },

  reading: (spelling) =>
    'order' in spelling
      ? quantityReading('date', (cell) => readDate(cell, spelling.order))
      : quantityReading('number', (cell) => readNumber(cell, spelling.decimal)),

  accepts(_, wishers, others) {
    const interval = intervalOf(wishers, others);
    return (wisher, other) => {
      const low = interval.low(wisher);
      const high = interval.high(wisher);
      const value = interval.value(other);
      return (value >= low && value <= high) || (low === -Infinity && high === Infinity);
    };
  },

  masks: (_, owners, partners, wisher) =>
    intervalMasks(wisher === 'owner' ? intervalOf(owners, partners) : intervalOf(partners, owners), wisher),
};
