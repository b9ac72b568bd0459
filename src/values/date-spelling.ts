// How one column writes its dates: fitted from evidence alone, so that what no cell showed stays open.
import type { Cell } from '../core/cell.js';
import { AmbiguityError, contradiction, isAmbiguous } from './ambiguity.js';
import { type DateOrder, type Period, readDate, readPeriod, readSerial } from './date.js';
import { Evidence, type NamedTally, type Tally } from './tally.js';

export interface DateSpelling {
  order: DateOrder | null;
  /** Two-digit years below this are 20xx. */
  pivot?: number;
}

const YEAR_FIRST = /^\d{4}/;
/** Nobody writes the month first with dots. */
const DOTTED = /\d\. ?\d\d?\. ?\d/;
const BIRTH =
  /birth|born|(?<![a-z])dob(?![a-z])|bday|geburt|geboren|geboorte|naissance|nacimiento|nascimento|nascita|urodz|doğum|lahir|рожден|ميلاد|जन्म|出生|生日|生年|생년/i;
const BIRTH_PIVOT = 30;
const FIRST = { dmy: 'day', mdy: 'month' };

interface Signs extends Record<DateOrder | 'twoWay', Evidence> {
  areDotted: boolean;
}

function signsIn(tally: Tally): Signs {
  const signs: Signs = { dmy: new Evidence(), mdy: new Evidence(), twoWay: new Evidence(), areDotted: true };
  for (const [cell, count] of tally) {
    if (typeof cell !== 'string' || YEAR_FIRST.test(cell)) continue;
    const [dayFirst, monthFirst] = [readDate(cell, 'dmy'), readDate(cell, 'mdy')];
    if (Object.is(dayFirst, monthFirst)) continue;
    const kind = Number.isNaN(monthFirst) ? 'dmy' : Number.isNaN(dayFirst) ? 'mdy' : 'twoWay';
    signs[kind].add(cell, count);
    if (kind === 'twoWay') signs.areDotted &&= DOTTED.test(cell);
  }
  return signs;
}

/** A few slips among many are reported as unreadable cells. */
function shownBy({ dmy, mdy }: Signs): DateOrder | null {
  return dmy.rows > 10 * mdy.rows ? 'dmy' : mdy.rows > 10 * dmy.rows ? 'mdy' : null;
}

/** The order that dates such as 28/8/2014 show, or null if no cell needs one. Throws where one does and none shows. */
export function fitDateOrder(tally: Tally, column: string): DateOrder | null {
  const signs = signsIn(tally);
  const { dmy, mdy, twoWay, areDotted } = signs;
  const shown = shownBy(signs);
  if (shown || twoWay.rows === 0 || (areDotted && mdy.rows === 0)) return shown;
  const mixture = mdy.rows === 0 ? '' : ` The column holds both "${dmy.example}" and "${mdy.example}".`;
  throw new AmbiguityError(
    column,
    'order',
    `The dates in column "${column}" are ambiguous: "${twoWay.example}" may have the day or the month first.${mixture}`,
  );
}

/** An `answer` is not forced on a column that plainly shows the other order, if it was the other column that needed one. */
export function orderOf(own: NamedTally, other: NamedTally, answer?: DateOrder): DateOrder | null {
  if (!answer) return fitDateOrder(own.tally, own.name);
  const wasForOther = other !== own && isAmbiguous(() => fitDateOrder(other.tally, other.name));
  return (wasForOther ? shownBy(signsIn(own.tally)) : null) ?? answer;
}

/** Nobody was born in the future, so in a column of births `49` is 1949. */
export function pivotOf(columns: readonly string[]): number | undefined {
  return columns.some((name) => BIRTH.test(name)) ? BIRTH_PIVOT : undefined;
}

/** Where no order is settled, a cell is read only if it can mean one thing. */
export function periodReader({ order, pivot }: DateSpelling): (cell: Cell) => Period | undefined {
  return (cell) => {
    const period = readPeriod(cell, order ?? 'dmy', pivot);
    if (order || typeof cell !== 'string' || YEAR_FIRST.test(cell)) return period ?? readSerial(cell);
    const monthFirst = readPeriod(cell, 'mdy', pivot);
    if (!period || !monthFirst) return period ?? monthFirst ?? readSerial(cell);
    return period.start === monthFirst.start || DOTTED.test(cell) ? period : undefined;
  };
}

/** The spelling that a stored group needs to read new cells, if that is not its own. Throws where none will do. */
export function adaptDates(frozen: DateSpelling, { tally, name }: NamedTally): DateSpelling | undefined {
  const signs = signsIn(tally);
  if (!frozen.order) {
    const order = signs.twoWay.rows > 0 ? fitDateOrder(tally, name) : null;
    return order && !(order === 'dmy' && signs.areDotted) ? { ...frozen, order } : undefined;
  }
  const other = frozen.order === 'dmy' ? 'mdy' : 'dmy';
  if (10 * signs[other].rows <= signs[frozen.order].rows) return undefined;
  throw contradiction(
    `Column "${name}" holds "${signs[other].example}", but the group's dates have the ${FIRST[frozen.order]} first.`,
    'Write these dates as the group does, or as 2031-03-25.',
  );
}
