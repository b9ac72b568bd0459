import type { DateOrder, Period } from '../values/date.js';
import { orderOf, periodReader, pivotOf } from '../values/date-spelling.js';
import { type Comparator, forBoth, oneColumn } from './comparator.js';
import type { Points } from './encoded.js';
import type { DateField, OneWay } from './field.js';
import { closeness, closenessBound, closenessFormula, fitScale, preferOption, sortedQuantities } from './quantity.js';
import { dateReading } from './quantity-readings.js';

interface FittedDate extends OneWay {
  scale: number;
  /** Null where no date showed one. */
  orders: [DateOrder | null, DateOrder | null];
  pivot?: number;
}

/** A month stands at its middle day, so that it is near each of its days. */
function dayOf({ start, days }: Period): number {
  return days > 1 ? start + (days - 1) / 2 : start;
}

export const date: Comparator<DateField, FittedDate, Points> = {
  options: (z) => ({
    ...oneColumn(z),
    ...preferOption(z),
    scale: z.number().positive().optional(),
    order: z.enum(['dmy', 'mdy']).optional(),
  }),

  fit({ scale, order, prefer }, samples) {
    const orders = forBoth(samples, (own, other) => orderOf(own, other, order));
    const pivot = pivotOf(samples.flatMap(({ names }) => names));
    if (scale !== undefined) return { prefer, orders, pivot, scale };
    const days = sortedQuantities(
      [...new Set(samples)].map((sample, operand) => {
        const read = periodReader({ order: orders[operand], pivot });
        return { tally: sample.tally(), read: (cell) => dayOf(read(cell) ?? { start: NaN, days: 0 }) };
      }),
    );
    return { prefer, orders, pivot, scale: fitScale(days) };
  },

  // The order is left open: where the data did not show one, printing it would settle a guess for later files.
  settled: ({ scale }) => ({ scale }),
  reading: ({ orders, pivot }, operand) =>
    dateReading({ order: orders[operand], pivot }, { width: 1, of: (period) => period && [dayOf(period)] }),
  isDirected: ({ prefer }) => prefer !== undefined,
  similarities: closeness,
  bound: closenessBound,
  formula: closenessFormula,
};
