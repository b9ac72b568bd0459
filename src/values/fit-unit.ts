// Which unit the numbers of a field or rule are compared in.
import { InputError } from '../core/errors.js';
import type { Amount } from './amount.js';
import { isCurrency } from './currencies.js';
import { CLOCK, conversion, goesWithoutSaying } from './units.js';

/** Amounts, each with the number of rows that hold it. */
export type Amounts = readonly (readonly [amount: Amount, count: number])[];

const EVENING = 18;
/** The latest hour to which a night is taken to last. */
const MORNING = 8;

const converts = (from: string, to: string): boolean => !Number.isNaN(conversion(from, to));

/**
 * Undefined if no cell has a unit, or if it is unclear what the bare numbers beside them are in.
 * Throws where many cells are in units that cannot be converted. `named` is the unit that the header gives.
 */
export function fitUnit(amounts: Amounts, named: string | undefined, column: string): string | undefined {
  const rows = new Map<string | undefined, number>();
  for (const [{ unit }, count] of amounts) rows.set(unit, (rows.get(unit) ?? 0) + count);
  const rowsIn = (some: string[]): number => some.reduce((sum, unit) => sum + rows.get(unit)!, 0);
  const units = [...rows.keys()].filter((unit) => unit !== undefined).sort();
  if (units.length === 0) return undefined;

  const commonest = units.sort((a, b) => rowsIn([b]) - rowsIn([a]))[0];
  // A code says more than the sign that it shares with other currencies.
  const lead = units.find((unit) => /^[A-Z]{3}/.test(unit) && converts(unit, commonest)) ?? commonest;
  const alike = units.filter((unit) => converts(unit, lead));
  const others = units.filter((unit) => !converts(unit, lead));
  const bareRows = rows.get(undefined) ?? 0;
  // A few slips among many are reported as unreadable cells.
  if (10 * rowsIn(others) > rowsIn(alike)) throw mixedUnits(column, lead, others[0]);

  if (isCurrency(lead.split('/')[0])) return lead;
  if (alike.includes(CLOCK) && alike.includes('hour')) return lead === CLOCK || areEvenings(amounts) ? CLOCK : 'hour';
  if (named && converts(lead, named)) return named;
  const usual = alike.filter(goesWithoutSaying);
  if (bareRows === 0) return usual[0] ?? lead;
  if (usual.length > 0) return usual.length === 1 ? usual[0] : undefined;
  return rowsIn(alike) >= bareRows ? lead : undefined;
}

function areEvenings(amounts: Amounts): boolean {
  const rowsOf = (some: Amounts): number => some.reduce((sum, [, count]) => sum + count, 0);
  const late = amounts.filter(([{ low }]) => low >= EVENING);
  return 2 * rowsOf(late) > rowsOf(amounts) && late.every(([{ low }]) => low <= 24);
}

export function mixedUnits(column: string, one: string, other: string): InputError {
  const name = (unit: string): string => (unit === CLOCK ? 'times of day' : `"${unit}"`);
  return new InputError({
    code: 'mixed-units',
    problem: `The amounts in column "${column}" are in ${name(one)} and in ${name(other)}, which cannot be converted.`,
    fix: 'Give all of them in one unit or currency.',
  });
}

/** The hour at which the day turns, so that 00:30 comes soon after 23:30: the middle of the night's longest lull. */
export function fitDayStart(hours: readonly number[]): number {
  const small = [0, ...hours.filter((hour) => hour < MORNING).sort((a, b) => a - b), MORNING];
  if (!hours.some((hour) => hour >= EVENING)) return small[1] / 2;
  let longest = 1;
  for (let i = 2; i < small.length; i++) if (small[i] - small[i - 1] > small[longest] - small[longest - 1]) longest = i;
  return (small[longest - 1] + small[longest]) / 2;
}
