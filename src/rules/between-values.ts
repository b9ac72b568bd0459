// How the values and limits of `between` are read. Each is a point of two ends, since it may be a band or a month.
import type { Sample } from '../comparators/comparator.js';
import { dateReading, numberReading, type PointReading } from '../comparators/quantity-readings.js';
import { type Cell, cellText } from '../core/cell.js';
import { type Amount, readAmount } from '../values/amount.js';
import { meansNoLimit } from '../values/any-wish.js';
import { readDate } from '../values/date.js';
import { type DateSpelling, orderOf, pivotOf } from '../values/date-spelling.js';
import { readNumber } from '../values/number.js';
import { amountReader, decimalOf, fitUnits, type NumberSpelling } from '../values/number-spelling.js';
import { fitStandIn } from '../values/stand-in.js';
import type { NamedTally } from '../values/tally.js';
import { CLOCK } from '../values/units.js';
import type { Inputs } from './rule-kind.js';
import type { BetweenRule } from './rule.js';

export type BoundsSpelling = (NumberSpelling & { unknown?: number }) | DateSpelling;

/** Times of day have a third coordinate, which only tells them from other amounts. */
export const WIDTH_OF_TIMES = 3;
/** Less than the millisecond to which times are read. */
const INSTANT_DAYS = 5e-9;
/** Ends between which nothing lies, whichever way round they are taken. */
const NOTHING = [Infinity, -Infinity, 0];

function holdsDates(columns: readonly NamedTally[]): boolean {
  const isNumber = (cell: Cell): boolean =>
    !Number.isNaN(readNumber(cell, '.')) || !Number.isNaN(readNumber(cell, ','));
  const isDate = (cell: Cell): boolean => !Number.isNaN(readDate(cell, 'dmy')) || !Number.isNaN(readDate(cell, 'mdy'));
  const vote = (cell: Cell): number => (isNumber(cell) ? -1 : isDate(cell) ? 1 : readAmount(cell, '.') ? -1 : 0);
  return columns.flatMap(({ tally }) => tally).reduce((lead, [cell, count]) => lead + vote(cell) * count, 0) > 0;
}

/** Looks at both sides, since one side may have only the value and the other only the wish. */
export function fitBounds(rule: BetweenRule, samples: Inputs<Sample>, partnerSamples: Inputs<Sample>): BoundsSpelling {
  const { column: name, order, decimal, unknown } = rule;
  const pooled = (inputs: Inputs<Sample>): NamedTally => ({
    name,
    tally: Object.values(inputs).flatMap((sample) => sample.tally()),
  });
  const own = pooled(samples);
  const other = partnerSamples === samples ? own : pooled(partnerSamples);
  const sides = [...new Set([own, other])];
  if (order || (!decimal && holdsDates(sides))) return { order: orderOf(own, other, order), pivot: pivotOf([name]) };

  const spelt = sides.map((side) => ({ ...side, decimal: decimalOf(side, side === own ? other : own, decimal) }));
  const names = Object.values(samples).flatMap((sample) => sample.names);
  const spelling = { decimal: spelt[0].decimal, ...fitUnits(spelt, names) };
  const read = amountReader(spelling);
  const values = { name, tally: samples.value.tally(), read: (cell: Cell) => read(cell)?.typical ?? NaN };
  return { ...spelling, unknown: unknown === undefined ? fitStandIn([values]) : (unknown ?? undefined) };
}

const widthOf = ({ unit }: NumberSpelling): number => (unit === CLOCK ? WIDTH_OF_TIMES : 2);
const endsOf = ({ low, high }: Amount): number[] => [low, high, 0];

export function valueReading(spelling: BoundsSpelling): PointReading {
  if ('order' in spelling) {
    return dateReading(spelling, {
      width: 2,
      of: (period) => period && [period.start, period.start + Math.max(0, period.days - 1)],
    });
  }
  return numberReading(spelling, {
    width: widthOf(spelling),
    of: (amount) => amount && (amount.typical === spelling.unknown ? null : endsOf(amount)),
  });
}

/** A last day includes its hours, and a last month its days. */
export function limitReading(spelling: BoundsSpelling): PointReading {
  const unlessAny = (cell: Cell): null | undefined => (meansNoLimit(cellText(cell)) ? null : undefined);
  if ('order' in spelling) {
    return dateReading(spelling, {
      width: 2,
      unreadableWish: NOTHING,
      of: (period, cell) =>
        period ? [period.start, period.start + Math.max(0, period.days - INSTANT_DAYS)] : unlessAny(cell),
    });
  }
  return numberReading(spelling, {
    width: widthOf(spelling),
    unreadableWish: NOTHING,
    of: (amount, cell) => (amount ? endsOf(amount) : unlessAny(cell)),
  });
}
