import { type Cell, cellText } from '../core/cell.js';
import { monthNamed } from './month-names.js';
import { plainText } from './plain-text.js';
import { splitTime } from './time-of-day.js';

export type DateOrder = 'dmy' | 'mdy';

const DAY_SECONDS = 86_400;
const DAY_MS = 1000 * DAY_SECONDS;
const LONGEST_SPELLING = 100;
/** Two-digit years below this are 20xx. It is fixed, so that a file reads alike in any year. */
const CENTURY_PIVOT = 50;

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
  /^(?<year>\d{4})[年년] ?(?<month>\d\d?)[月월](?: ?(?<day>\d\d?)[日일])?$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|er)?(?: of| de(?= ))?[-/. ]{0,2}(?<month>\p{L}+)(?:\.? de)?[-/., ]{0,3}(?<year>\d{4}|\d\d)(?: г\.)?$/u,
  /^(?<month>[a-z]+)[-/. ]{1,2}(?<day>\d\d?)(?:st|nd|rd|th)?[-/, ]{1,2}(?<year>\d{4}|\d\d)$/,
  /^(?<year>\d{4})[-/ ](?<month>[a-z]+)[-/ ](?<day>\d\d?)$/,
  /^(?<month>\p{L}+)(?: de)?[-/., ]{1,3}(?<year>\d{4})$/u,
];

/** What a date covers. */
export interface Period {
  /** Days since 1970 in UTC, with the time as a fraction. */
  start: number;
  /** 0 for a moment, 1 for a day, more for a month. */
  days: number;
}

/** The start of a date; NaN for what is no date, or an impossible one. */
export function readDate(cell: Cell, order: DateOrder): number {
  return readPeriod(cell, order)?.start ?? NaN;
}

export function readPeriod(cell: Cell, order: DateOrder, pivot = CENTURY_PIVOT): Period | undefined {
  const text = cellText(cell);
  if (ISO_DAY.test(text))
    return periodOf({ year: text.slice(0, 4), month: text.slice(5, 7), day: text.slice(8) }, pivot);
  if (text.length > LONGEST_SPELLING) return undefined;

  const tidy = plainText(text).trim().replace(/\s+/g, ' ').toLowerCase().replace(WEEKDAY, '');
  const { date, milliseconds } = splitTime(tidy);
  const parts = partsOf(date, order);
  const period = parts && periodOf(parts, pivot);
  if (!period || milliseconds === undefined) return period;
  return Number.isNaN(milliseconds) ? undefined : { start: (period.start * DAY_MS + milliseconds) / DAY_MS, days: 0 };
}

/** For a column that is known to hold dates, where `44269.5` can only be a spreadsheet's count of days. */
export function readSerial(cell: Cell): Period | undefined {
  const text = cellText(cell).trim();
  if (!SERIAL.test(text)) return undefined;
  // To the second, as a workbook's own dates are read.
  const start = Math.round((Number(text.replace(',', '.')) - SERIAL_OF_1970) * DAY_SECONDS) / DAY_SECONDS;
  return { start, days: Number.isInteger(start) ? 1 : 0 };
}

interface Parts {
  year: string;
  month: string;
  day?: string;
}

function partsOf(text: string, order: DateOrder): Parts | undefined {
  const numeric = YEAR_LAST.exec(text);
  if (numeric) {
    const [, first, , second, year] = numeric;
    return order === 'dmy' ? { year, month: second, day: first } : { year, month: first, day: second };
  }
  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(text)?.groups;
    if (parts) return { year: parts.year, month: parts.month, day: parts.day };
  }
  return undefined;
}

function periodOf(parts: Parts, pivot: number): Period | undefined {
  let year = Number(parts.year);
  if (parts.year.length === 2) year += year < pivot ? 2000 : 1900;
  const month = Number(parts.month) || monthNamed(parts.month);
  const day = Number(parts.day ?? 1);
  if (!(year >= 100 && month >= 1 && month <= 12 && day >= 1)) return undefined;
  const start = Date.UTC(year, month - 1, day) / DAY_MS;
  if (parts.day !== undefined && day <= 28) return { start, days: 1 };
  const daysLeft = Date.UTC(year, month, 1) / DAY_MS - start;
  return daysLeft > 0 ? { start, days: parts.day === undefined ? daysLeft : 1 } : undefined;
}
