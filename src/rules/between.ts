import type { Points } from '../comparators/encoded.js';
import { type Interval, intervalMasks } from './interval.js';
import { type BoundsSpelling, fitBounds, limitReading, valueReading, WIDTH_OF_TIMES } from './between-values.js';
import { anyOf } from './mask.js';
import { type Inputs, type PlainRuleKind, wishesIn } from './rule-kind.js';
import type { BetweenRule } from './rule.js';

type Encoded = Inputs<Points>;

const [LOW, HIGH] = [0, 1];

function endOf(points: Points | undefined, end: number, ifMissing: number): (row: number) => number {
  if (!points) return () => ifMissing;
  const { coordinates, width } = points;
  return (row) => (Number.isNaN(coordinates[width * row]) ? ifMissing : coordinates[width * row + end]);
}

/** Limits that are typed backwards are the same limits; but from 22:00 to 06:00 runs through midnight. */
function limitsOf({ min, max }: Partial<Encoded>): Omit<Interval, 'value'> {
  const [low, high] = [endOf(min, LOW, -Infinity), endOf(max, HIGH, Infinity)];
  if (!min || !max) return { low, high };
  if (min.width === WIDTH_OF_TIMES) return { low, high: (row) => high(row) + (low(row) > high(row) ? 24 : 0) };
  const [otherLow, otherHigh] = [endOf(max, LOW, -Infinity), endOf(min, HIGH, Infinity)];
  return {
    low: (row) => (low(row) > high(row) ? otherLow(row) : low(row)),
    high: (row) => (low(row) > high(row) ? otherHigh(row) : high(row)),
  };
}

function holdsBands({ coordinates, width }: Points): boolean {
  for (let at = 0; at < coordinates.length; at += width) if (coordinates[at] < coordinates[at + HIGH]) return true;
  return false;
}

/** A value is accepted if all the intervals of one of these hold: a band has two ends, and a time comes round again. */
function intervalsOf(wishers: Encoded, { value }: Encoded): Interval[][] {
  const limits = limitsOf(wishers);
  const ends = (holdsBands(value) ? [LOW, HIGH] : [LOW]).map((end) => endOf(value, end, NaN));
  const today = ends.map((end): Interval => ({ ...limits, value: end }));
  if (value.width !== WIDTH_OF_TIMES || !wishers.min || !wishers.max) return [today];
  const hasEnd = (row: number): boolean => Number.isFinite(limits.high(row));
  const high = (row: number): number => (hasEnd(row) ? limits.high(row) : -Infinity);
  return [today, ends.map((end): Interval => ({ low: limits.low, high, value: (row) => end(row) + 24 }))];
}

export const between: PlainRuleKind<BetweenRule, BoundsSpelling, Encoded> = {
  options: (z) => ({
    column: z.string().min(1),
    min: z.string().min(1).optional(),
    max: z.string().min(1).optional(),
    unknown: z.number().nullable().optional(),
    decimal: z.enum(['.', ',']).optional(),
    order: z.enum(['dmy', 'mdy']).optional(),
  }),

  faultOf: ({ min, max }) =>
    (min ?? max) === undefined ? 'needs "min" or "max": the column of a node\'s own limit' : undefined,
  columns: ({ column, min, max }) => ({ value: [column], ...(min && { min: [min] }), ...(max && { max: [max] }) }),
  label: ({ column, min, max }) => `${column} between ${[min ?? [], max ?? []].flat().join(' and ')}`,
  wisherNeedsNoValue: true,
  fit: fitBounds,
  reading: (spelling, input) => (input === 'value' ? valueReading(spelling) : limitReading(spelling)),

  isUnreadable: (wishers, row) =>
    wishesIn(wishers).some(({ coordinates, width }) => coordinates[width * row] > coordinates[width * row + HIGH]),

  accepts(_, wishers, { value }) {
    const limits = limitsOf(wishers);
    const { coordinates, width } = value;
    return (wisher, other) => {
      const low = limits.low(wisher);
      const high = limits.high(wisher);
      const from = coordinates[width * other];
      const to = coordinates[width * other + HIGH];
      if ((from >= low && to <= high) || (low === -Infinity && high === Infinity)) return true;
      return width === WIDTH_OF_TIMES && high < Infinity && from + 24 >= low && to + 24 <= high;
    };
  },

  masks: (_, owners, partners, wisher) =>
    anyOf(
      (wisher === 'owner' ? intervalsOf(owners, partners) : intervalsOf(partners, owners)).map((intervals) =>
        intervals.flatMap((interval) => intervalMasks(interval, wisher)),
      ),
    ),
};
