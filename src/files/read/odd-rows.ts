import type { OnNote } from '../../core/notes.js';
import { cellText } from '../../core/cell.js';
import type { Table } from '../../core/table.js';

const TOTAL = /^(?:grand )?(?:totals?|sum|summe|gesamt|totaal|totale):?$/i;
const UNIT = /^[([]?(?:[-–%$€£¥]|°[CF]|[kcm]?m|[km]?g|lbs?|in|ft|mi|m?s|min|h|days?|years?|yrs?|USD|EUR|GBP)[)\]]?$/;
const ROWS_COMPARED = 5;

/** Warns of rows that a report has, and that are no nodes. They are never dropped: Total may be a company. */
export function noteOddRows(table: Table, onNote: OnNote): void {
  if (table.size < 3) return;
  const textsOf = (row: number): string[] =>
    [...table.columns.values()].map((column) => cellText(column.get(row)).trim());
  const warn = (row: number, what: string): void =>
    onNote({
      level: 'warning',
      code: 'odd-row',
      message: `${table.name}: line ${table.lineOf(row)} looks like a row of ${what}, but is read as a node. If it is none, delete it.`,
    });

  const last = textsOf(table.size - 1).filter(Boolean);
  if (last.some((text) => TOTAL.test(text)) && last.filter((text) => /\p{L}/u.test(text)).length === 1)
    warn(table.size - 1, 'totals');

  const first = textsOf(0);
  const next = Array.from({ length: Math.min(ROWS_COMPARED, table.size - 1) }, (_, i) => textsOf(i + 1));
  const isUnit = (text: string, i: number): boolean =>
    text !== '-' && UNIT.test(text) && next.some((row) => /^[-\d.,]*\d$/.test(row[i]));
  if (first.some(isUnit) && !first.some((text) => /\d/.test(text))) warn(0, 'units');
}
