import { type Cell, cellText } from '../core/cell.js';
import { normaliseCategory } from '../values/category.js';
import { fitDecimal, readNumber, unknownMarker } from '../values/number.js';
import { agreed, type Comparator, forBoth, oneColumn, type Operand } from './comparator.js';
import type { Points } from './encoded.js';
import type { NumberField } from './field.js';
import { closeness, closenessBound, fitScale, quantityReading, sortedQuantities } from './quantity.js';

interface FittedNumber {
  scale: number;
  decimals: ['.' | ',', '.' | ','];
  levels?: string[];
  unknown?: number;
}

function readerOf({ levels, decimals }: Omit<FittedNumber, 'scale'>, operand: Operand): (cell: Cell) => number {
  if (!levels) return (cell) => readNumber(cell, decimals[operand]);
  const values = new Map(levels.map((level, value) => [normaliseCategory(level), value]));
  return (cell) => values.get(normaliseCategory(cellText(cell))) ?? NaN;
}

export const number: Comparator<NumberField, FittedNumber, Points> = {
  options: (z) => ({
    ...oneColumn(z),
    scale: z.number().positive().optional(),
    levels: z
      .array(z.string())
      .min(2)
      .refine((levels) => new Set(levels.map(normaliseCategory)).size === levels.length, 'names a level twice')
      .optional(),
    decimal: z.enum(['.', ',']).optional(),
    unknown: z.number().optional(),
  }),

  fit({ scale, levels, decimal, unknown }, samples) {
    if (levels) return { levels, decimals: ['.', '.'], scale: scale ?? levels.length - 1 };
    const decimals = forBoth(samples, (sample) => decimal ?? fitDecimal(sample.tally(), sample.names[0]));
    if (scale !== undefined) return { decimals, scale, unknown };

    const operands: Operand[] = samples[0] === samples[1] ? [0] : [0, 1];
    const values = sortedQuantities(
      operands.map((operand) => ({ tally: samples[operand].tally(), read: readerOf({ decimals }, operand) })),
    );
    const marker = unknown ?? unknownMarker(values);
    return { decimals, unknown: marker, scale: fitScale(values.filter((value) => value !== marker)) };
  },

  // A decimal point goes without saying.
  settled: ({ scale, decimals, unknown }) => ({ scale, unknown, decimal: agreed(decimals) === ',' ? ',' : undefined }),
  reading: (fitted, operand) =>
    quantityReading(fitted.levels ? 'level' : 'number', readerOf(fitted, operand), fitted.unknown),
  similarities: closeness,
  bound: closenessBound,
};
