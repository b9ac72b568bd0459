// Readings of numbers and dates, for fields and rules alike. Each caller says what point it makes of a cell.
import type { Cell } from '../core/cell.js';
import type { Amount } from '../values/amount.js';
import type { Period } from '../values/date.js';
import { adaptDates, type DateSpelling, periodReader } from '../values/date-spelling.js';
import { adaptNumbers, amountReader, type NumberSpelling } from '../values/number-spelling.js';
import { CLOCK } from '../values/units.js';
import type { Reading } from './encoded.js';

export type PointReading = Reading & { shape: 'point' };

export interface PointOf<Value> extends Pick<PointReading, 'width' | 'unreadableWish'> {
  /** `value` is undefined where the cell cannot be read. */
  of(value: Value | undefined, cell: Cell): ReturnType<PointReading['read']>;
}

export function numberReading(spelling: NumberSpelling, point: PointOf<Amount>): PointReading {
  const read = amountReader(spelling);
  const { unit } = spelling;
  return {
    shape: 'point',
    width: point.width,
    unreadableWish: point.unreadableWish,
    noun: unit === CLOCK ? 'time of day' : unit ? `number in ${unit}` : 'number',
    read: ([cell]) => point.of(read(cell), cell),
    adapt(cells) {
      const adapted = adaptNumbers(spelling, cells);
      return adapted && numberReading(adapted, point);
    },
  };
}

export function dateReading(spelling: DateSpelling, point: PointOf<Period>): PointReading {
  const read = periodReader(spelling);
  return {
    shape: 'point',
    width: point.width,
    unreadableWish: point.unreadableWish,
    noun: 'date',
    read: ([cell]) => point.of(read(cell), cell),
    adapt(cells) {
      const adapted = adaptDates(spelling, cells);
      return adapted && dateReading(adapted, point);
    },
  };
}
