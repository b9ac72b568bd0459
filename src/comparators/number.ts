import { type Cell, cellText } from '../core/cell.js';
import { normaliseCategory } from '../values/category.js';
import type { Decimal } from '../values/number.js';
import { amountReader, decimalOf, fitUnits, type Units } from '../values/number-spelling.js';
import { fitStandIn } from '../values/stand-in.js';
import { agreed, type Comparator, forBoth, oneColumn } from './comparator.js';
import type { Points } from './encoded.js';
import type { NumberField, OneWay } from './field.js';
import { closeness, closenessBound, closenessFormula, fitScale, preferOption, sortedQuantities } from './quantity.js';
import { numberReading, type PointReading } from './quantity-readings.js';

export interface FittedNumber extends OneWay {
  scale: number;
  /** Null where no number showed one. */
  decimals: [Decimal | null, Decimal | null];
  units?: Units;
  levels?: string[];
  unknown?: number;
}

function levelReading(levels: string[]): PointReading {
  const points = new Map(levels.map((level, value) => [normaliseCategory(level), [value]]));
  return { shape: 'point', width: 1, noun: 'level', read: ([cell]) => points.get(normaliseCategory(cellText(cell))) };
}

export const number: Comparator<NumberField, FittedNumber, Points> = {
  options: (z) => ({
    ...oneColumn(z),
    ...preferOption(z),
    scale: z.number().positive().optional(),
    levels: z
      .array(z.string())
      .min(2)
      .refine((levels) => new Set(levels.map(normaliseCategory)).size === levels.length, 'names a level twice')
      .optional(),
    decimal: z.enum(['.', ',']).optional(),
    unknown: z.number().nullable().optional(),
  }),

  fit({ scale, levels, decimal, unknown, prefer }, samples) {
    if (levels) return { prefer, levels, decimals: ['.', '.'], scale: scale ?? levels.length - 1 };
    const decimals = forBoth(samples, (own, other) => decimalOf(own, other, decimal));
    const spelt = [...new Set(samples)].map((sample, operand) => ({
      name: sample.names[0],
      tally: sample.tally(),
      decimal: decimals[operand],
    }));
    const units = fitUnits(
      spelt,
      spelt.map(({ name }) => name),
    );
    const columns = spelt.map((column) => {
      const read = amountReader({ decimal: column.decimal, ...units });
      return { ...column, read: (cell: Cell) => read(cell)?.typical ?? NaN };
    });

    const found = unknown === undefined ? fitStandIn(columns) : (unknown ?? undefined);
    // A model that gives the scale knows its column, so its −1 is a value unless it says otherwise.
    const standIn = found === -1 && unknown === undefined && scale !== undefined ? undefined : found;
    scale ??= fitScale(sortedQuantities(columns).filter((value) => value !== standIn));
    return { prefer, decimals, units, unknown: standIn, scale };
  },

  // A decimal point goes without saying.
  settled: ({ scale, decimals, unknown }) => ({ scale, unknown, decimal: agreed(decimals) === ',' ? ',' : undefined }),
  reading: ({ levels, decimals, units, unknown }, operand) =>
    levels
      ? levelReading(levels)
      : numberReading(
          { decimal: decimals[operand], ...units },
          { width: 1, of: (amount) => amount && (amount.typical === unknown ? null : [amount.typical]) },
        ),
  isDirected: ({ prefer }) => prefer !== undefined,
  similarities: closeness,
  bound: closenessBound,
  formula: closenessFormula,
};
