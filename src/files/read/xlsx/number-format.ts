import type { Cell } from '../../../core/cell.js';
import { cellFromValue } from '../../../core/value-cell.js';
import { clockText } from '../clock-text.js';
import { type DigitMask, digitMasks, masked } from './digit-mask.js';

/** What a cell's format says that its number means. */
export type NumberFormat = 'plain' | 'date' | 'time' | 'elapsed' | 'percent' | DigitMask[];

const DAY_SECONDS = 86_400;

/** The formats that a workbook names by number alone. Some East Asian ones are a date in one language, a time in another. */
const BUILT_IN: [first: number, last: number, format: NumberFormat][] = [
  [9, 10, 'percent'],
  [14, 17, 'date'],
  [18, 21, 'time'],
  [22, 22, 'date'],
  [27, 31, 'date'],
  [32, 33, 'time'],
  [34, 36, 'date'],
  [45, 45, 'time'],
  [46, 46, 'elapsed'],
  [47, 47, 'time'],
  [50, 58, 'date'],
  [67, 68, 'percent'],
  [71, 74, 'date'],
  [75, 76, 'time'],
  [77, 77, 'date'],
  [78, 78, 'time'],
  [79, 79, 'elapsed'],
  [80, 80, 'time'],
  [81, 81, 'date'],
];

/** `code` is absent for the formats that are built in. */
export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? 'plain';
  if (/\[(?:h+|m+|s+)\]/i.test(code)) return 'elapsed';
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '').split(';')[0];
  const isClock = !/[0#]/.test(symbols.replace(/s\.0+/i, 's'));
  if (isClock && /[dy]|mmm/i.test(symbols)) return 'date';
  if (isClock && /[hs]/i.test(symbols)) return 'time';
  return symbols.includes('%') ? 'percent' : (digitMasks(code) ?? 'plain');
}

/** The number as its author sees it, so that a sheet reads as the CSV saved from it would. */
export function numberCell(stored: string, format: NumberFormat, countsFrom1904: boolean): Cell {
  const value = Number(stored);
  if (stored.trim() === '' || Number.isNaN(value)) return stored;
  if (typeof format === 'object' && Number.isSafeInteger(value) && value >= 0) {
    const code = masked(value, format);
    if (code !== String(value)) return code;
  }
  const isClock =
    format === 'elapsed' || (format === 'time' && value < 2) || (format === 'date' && value > 0 && value < 1);
  if (isClock) return clockText(Math.round(value * DAY_SECONDS));
  if (format === 'date' || format === 'time') {
    // Excel counts a 29 February 1900 that never was.
    const days = value - (countsFrom1904 ? 24_107 : value < 60 ? 25_568 : 25_569);
    const iso = new Date(Math.round(days * DAY_SECONDS) * 1000).toJSON() as string | null;
    return iso?.replace(/(?:T00:00:00)?\.000Z$/, '') ?? stored;
  }
  if (format !== 'percent' && /^(?:0|-?[1-9]\d{0,300})$/.test(stored)) return { json: stored };
  // A spreadsheet shows 15 digits; those past them are the noise of binary fractions.
  const shown = format === 'percent' ? Number((value * 100).toPrecision(15)) : value;
  return cellFromValue(shown, () => 'A cell');
}
