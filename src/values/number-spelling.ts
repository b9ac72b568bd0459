// How one column writes its numbers: fitted from evidence alone, so that what no cell showed stays open.
import { type Cell, cellText } from '../core/cell.js';
import { isAmbiguous } from './ambiguity.js';
import type { Amount } from './amount.js';
import { adaptDecimal, fitDecimal, readAmountWith, shownDecimal } from './decimal.js';
import { type Amounts, fitDayStart, fitUnit, mixedUnits } from './fit-unit.js';
import type { Decimal } from './number.js';
import type { NamedTally, Tally } from './tally.js';
import { CLOCK, conversion, unitInHeader } from './units.js';

/** What both operands share. */
export interface Units {
  /** What amounts are converted to, and what a bare number is in. */
  unit?: string;
  /** The header's unit, which serves until a cell shows one. */
  namedUnit?: string;
  /** For times of day, the hour before which they count as the end of the day before. */
  dayStart?: number;
}

export interface NumberSpelling extends Units {
  decimal: Decimal | null;
}

const BARE = /^-?[\d.,]+$/;
/** A bare hour up to this may be before noon or after it. */
const NOON = 12;

/** An `answer` is not forced on a column that plainly shows the other mark, if it was the other column that needed one. */
export function decimalOf(own: NamedTally, other: NamedTally, answer?: Decimal): Decimal | null {
  if (!answer) return fitDecimal(own.tally, own.name, other === own ? [] : other.tally);
  const wasForOther = other !== own && isAmbiguous(() => fitDecimal(other.tally, other.name, own.tally));
  return (wasForOther ? shownDecimal(own.tally) : null) ?? answer;
}

function amountsIn(tally: Tally, decimal: Decimal | null): Amounts {
  return tally.flatMap(([cell, count]) => {
    const amount = readAmountWith(cell, decimal);
    return amount ? [[amount, count] as const] : [];
  });
}

const areBare = (tally: Tally): boolean => tally.every(([cell]) => BARE.test(cellText(cell)));

const isClock = ({ unit }: Amount): boolean => unit !== undefined && conversion(unit, CLOCK) === 1;

/** For columns that are compared with each other. */
export function fitUnits(
  columns: readonly { tally: Tally; decimal: Decimal | null }[],
  names: readonly string[],
): Units {
  const namedUnit = names.map(unitInHeader).find(Boolean);
  if (columns.every(({ tally }) => areBare(tally))) return { namedUnit };
  const amounts = columns.flatMap(({ tally, decimal }) => amountsIn(tally, decimal));
  const unit = fitUnit(amounts, namedUnit, names[0]);
  if (unit !== CLOCK) return unit ? { unit } : { namedUnit };
  return { unit, dayStart: fitDayStart(amounts.flatMap(([each]) => (isClock(each) ? each.low : []))) };
}

/** Reads a cell as an amount in the column's unit. */
export function amountReader(spelling: NumberSpelling): (cell: Cell) => Amount | undefined {
  const { decimal, dayStart = 0, unit = spelling.namedUnit } = spelling;
  const changed = ({ low, high, typical }: Amount, change: (value: number) => number): Amount => ({
    low: change(low),
    high: change(high),
    typical: change(typical),
  });
  return (cell) => {
    const amount = readAmountWith(cell, decimal);
    if (!amount || (amount.unit === undefined && unit !== CLOCK)) return amount;
    if (unit === CLOCK) {
      const isTime = amount.unit ? isClock(amount) : Number.isInteger(amount.low) && amount.low > NOON;
      const isSmallHours = Math.min(amount.typical, amount.low || amount.typical) < dayStart;
      return isTime ? changed(amount, (hour) => hour + (isSmallHours ? 24 : 0)) : undefined;
    }
    const factor = unit === undefined ? NaN : conversion(amount.unit!, unit);
    if (Number.isNaN(factor)) return undefined;
    // Rounded, so that 18 months are 1.5 years exactly.
    return factor === 1 ? amount : changed(amount, (value) => Number((value * factor).toPrecision(14)));
  };
}

/** The spelling that a stored group needs to read new cells, if that is not its own. Throws where none will do. */
export function adaptNumbers(frozen: NumberSpelling, { tally, name }: NamedTally): NumberSpelling | undefined {
  const decimal = adaptDecimal(frozen.decimal, tally, name);
  const unit = areBare(tally) ? frozen.unit : adaptUnit(frozen, amountsIn(tally, decimal), name);
  return decimal === frozen.decimal && unit === frozen.unit ? undefined : { ...frozen, decimal, unit };
}

function adaptUnit({ unit, namedUnit }: Units, amounts: Amounts, column: string): string | undefined {
  const known = unit ?? namedUnit;
  const strange = amounts.filter(([each]) => each.unit && (!known || Number.isNaN(conversion(each.unit, known))));
  const rowsOf = (some: Amounts): number => some.reduce((sum, [, count]) => sum + count, 0);
  if (strange.length === 0) return unit;
  if (unit) {
    if (10 * rowsOf(strange) > rowsOf(amounts) - rowsOf(strange)) throw mixedUnits(column, unit, strange[0][0].unit!);
    return unit;
  }
  // The group's own numbers are bare, and may be many.
  return fitUnit([...amounts, [{ low: 0, high: 0, typical: 0 }, Infinity]], namedUnit, column);
}
