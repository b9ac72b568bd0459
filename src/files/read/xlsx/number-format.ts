import type { Cell } from '../../../core/cell.js';
import { cellFromValue } from '../../../core/value-cell.js';

/** What a cell's format says that its number means. A number is how many digits it is padded to with zeros. */
export type NumberFormat = 'plain' | 'date' | 'time' | 'percent' | number;

const DAY_MS = 86_400_000;
const within = (id: number, first: number, last: number): boolean => id >= first && id <= last;

/** `code` is absent for the formats that are built in. */
export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) {
    if (within(id, 9, 10)) return 'percent';
    if (within(id, 18, 21) || id === 45 || id === 47) return 'time';
    return within(id, 14, 22) || within(id, 27, 36) || within(id, 50, 58) ? 'date' : 'plain';
  }
  if (/\[(?:h+|m+|s+)\]/i.test(code)) return 'plain';
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '').split(';')[0];
  if (/[dy]|mmm/i.test(symbols)) return 'date';
  if (/[hs]/i.test(symbols) && symbols.includes(':')) return 'time';
  if (symbols.includes('%')) return 'percent';
  return /^0{2,30}$/.test(code) ? code.length : 'plain';
}

/** The number as its author sees it, so that a sheet reads as the CSV saved from it would. */
export function numberCell(stored: string, format: NumberFormat, countsFrom1904: boolean): Cell {
  const value = Number(stored);
  if (stored.trim() === '' || Number.isNaN(value)) return stored;
  if (typeof format === 'number' && /^\d+$/.test(stored) && stored.length < format) return stored.padStart(format, '0');
  if (format === 'date' || format === 'time') {
    // Excel counts a 29 February 1900 that never was.
    const days = value - (countsFrom1904 ? 24_107 : value < 60 ? 25_568 : 25_569);
    const iso = new Date(Math.round((days * DAY_MS) / 1000) * 1000).toJSON() as string | null;
    if (iso === null) return stored;
    return format === 'time' && value < 1 ? iso.slice(11, 19) : iso.replace(/(?:T00:00:00)?\.000Z$/, '');
  }
  if (format !== 'percent' && /^(?:0|-?[1-9]\d{0,300})$/.test(stored)) return { json: stored };
  // A spreadsheet shows 15 digits; those past them are the noise of binary fractions.
  const shown = format === 'percent' ? Number((value * 100).toPrecision(15)) : value;
  return cellFromValue(shown, () => 'A cell');
}
