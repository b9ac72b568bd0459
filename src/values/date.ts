import { type Cell, cellText } from '../core/cell.js';
import { AmbiguityError } from './ambiguity.js';
import { Evidence, type Tally } from './tally.js';
import { splitTime } from './time-of-day.js';

export type DateOrder = 'dmy' | 'mdy';

const DAY_SECONDS = 86_400;
const DAY_MS = 1000 * DAY_SECONDS;
const LONGEST_SPELLING = 100;
/** Two-digit years below this are 20xx. It is fixed, so that a file reads alike in any year. */
const CENTURY_PIVOT = 50;

const MONTH_NAMES = 'january february march april may june july august september october november december'.split(' ');
const MONTHS = new Map<string, number>([['sept', 9]]);
MONTH_NAMES.forEach((name, index) => MONTHS.set(name, index + 1).set(name.slice(0, 3), index + 1));

/** From 1927 to 2173. Fewer digits may be a year. */
const SERIAL = /^[1-9]\d{4}(?:[.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
/** The spellings that can be read in only one way. */
const SPELLINGS = [
  /^(?<year>\d{4})([-/.]) ?(?<month>\d\d?)\2 ?(?<day>\d\d?)\.?$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<year>\d{4})[-/](?<month>\d\d)$/,
  /^(?<month>\d\d?)\/(?<year>\d{4})$/,
  /^(?<year>\d{4})年 ?(?<month>\d\d?)月 ?(?<day>\d\d?)日$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th)?(?: of)?[-/. ]{0,2}(?<month>[a-z]+)[-/., ]{0,3}(?<year>\d{4}|\d\d)$/,
  /^(?<month>[a-z]+)[-/. ]{1,2}(?<day>\d\d?)(?:st|nd|rd|th)?[-/, ]{1,2}(?<year>\d{4}|\d\d)$/,
  /^(?<year>\d{4})[-/ ](?<month>[a-z]+)[-/ ](?<day>\d\d?)$/,
  /^(?<month>[a-z]+)[-/., ]{1,3}(?<year>\d{4})$/,
];

/** Days since 1970 in UTC, with the time as a fraction; NaN for what is no date, or an impossible one. */
export function readDate(cell: Cell, order: DateOrder): number {
  const text = cellText(cell);
  if (ISO_DAY.test(text)) return dayNumber(text.slice(0, 4), text.slice(5, 7), text.slice(8));
  if (text.length > LONGEST_SPELLING) return NaN;

  const tidy = text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase().replace(WEEKDAY, '');
  const { date, milliseconds } = splitTime(tidy);
  return (readDay(date, order) * DAY_MS + milliseconds) / DAY_MS;
}

/** For a column that is known to hold dates, where `44269.5` can only be a spreadsheet's count of days. */
export function readDateOrSerial(cell: Cell, order: DateOrder): number {
  const text = cellText(cell).trim();
  if (!SERIAL.test(text)) return readDate(cell, order);
  // To the second, as a workbook's own dates are read.
  return Math.round((Number(text.replace(',', '.')) - SERIAL_OF_1970) * DAY_SECONDS) / DAY_SECONDS;
}

function readDay(text: string, order: DateOrder): number {
  const numeric = YEAR_LAST.exec(text);
  if (numeric) {
    const [, first, , second, year] = numeric;
    return order === 'dmy' ? dayNumber(year, second, first) : dayNumber(year, first, second);
  }
  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(text)?.groups;
    if (parts) return dayNumber(parts.year, parts.month, parts.day ?? '1');
  }
  return NaN;
}

function dayNumber(yearText: string, monthText: string, dayText: string): number {
  let year = Number(yearText);
  if (yearText.length === 2) year += year < CENTURY_PIVOT ? 2000 : 1900;
  const month = MONTHS.get(monthText) ?? Number(monthText);
  const day = Number(dayText);
  if (!(year >= 100 && month >= 1 && month <= 12 && day >= 1)) return NaN;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time < Date.UTC(year, month, 1) ? time / DAY_MS : NaN;
}

/** Whether the day or the month comes first, as dates such as 28/8/2014 show. Throws where it matters and none does. */
export function fitDateOrder(tally: Tally, columnName: string): DateOrder {
  const dayFirst = new Evidence();
  const monthFirst = new Evidence();
  const twoWay = new Evidence();
  let allDotted = true;
  for (const [cell, count] of tally) {
    if (typeof cell !== 'string' || /^\d{4}/.test(cell)) continue;
    const asDayFirst = readDate(cell, 'dmy');
    const asMonthFirst = readDate(cell, 'mdy');
    if (Object.is(asDayFirst, asMonthFirst)) continue;
    if (Number.isNaN(asMonthFirst)) dayFirst.add(cell, count);
    else if (Number.isNaN(asDayFirst)) monthFirst.add(cell, count);
    else {
      twoWay.add(cell, count);
      allDotted &&= /\d\. ?\d\d?\. ?\d/.test(cell);
    }
  }

  const [fewer, more] = [dayFirst.rows, monthFirst.rows].sort((a, b) => a - b);
  // A few slips among many are reported as unreadable cells. Nobody writes the month first with dots.
  const isSettled = twoWay.rows === 0 || more > 10 * fewer || (more === 0 && allDotted);
  if (isSettled) return monthFirst.rows > dayFirst.rows ? 'mdy' : 'dmy';
  const mixture = more === 0 ? '' : ` The column holds both "${dayFirst.example}" and "${monthFirst.example}".`;
  throw new AmbiguityError(
    columnName,
    'order',
    `The dates in column "${columnName}" are ambiguous: "${twoWay.example}" may have the day or the month first.${mixture}`,
  );
}
