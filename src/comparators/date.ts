import { fitDateOrder, readDateOrSerial } from '../values/date.js';
import { type Comparator, forBoth, oneColumn, type Operand } from './comparator.js';
import type { Points } from './encoded.js';
import type { DateField } from './field.js';
import { closeness, closenessBound, fitScale, quantityReading, sortedQuantities } from './quantity.js';

interface FittedDate {
  scale: number;
  orders: ['dmy' | 'mdy', 'dmy' | 'mdy'];
}

export const date: Comparator<DateField, FittedDate, Points> = {
  options: (z) => ({
    ...oneColumn(z),
    scale: z.number().positive().optional(),
    order: z.enum(['dmy', 'mdy']).optional(),
  }),

  fit({ scale, order }, samples) {
    const orders = forBoth(samples, (sample) => order ?? fitDateOrder(sample.tally(), sample.names[0]));
    if (scale !== undefined) return { orders, scale };
    const operands: Operand[] = samples[0] === samples[1] ? [0] : [0, 1];
    const days = sortedQuantities(
      operands.map((operand) => ({
        tally: samples[operand].tally(),
        read: (cell) => readDateOrSerial(cell, orders[operand]),
      })),
    );
    return { orders, scale: fitScale(days) };
  },

  // The order is left open: where the data did not show one, printing it would settle a guess for later files.
  settled: ({ scale }) => ({ scale }),
  reading: ({ orders }, operand) => quantityReading('date', (cell) => readDateOrSerial(cell, orders[operand])),
  similarities: closeness,
  bound: closenessBound,
};
