import type { OnNote } from '../../core/notes.js';
import { cellText } from '../../core/cell.js';
import type { Column } from '../../core/column.js';
import { columnKey } from '../../core/column-name.js';
import type { Table } from '../../core/table.js';

/** Warns of names that suggest a row or a value is being lost. Nothing is changed: they may be meant. */
export function noteOddHeader(table: Table, onNote: OnNote): void {
  const warn = (message: string): void =>
    onNote({ level: 'warning', code: 'odd-header', message: `${table.name}: ${message}` });
  if (table.size > 0 && seemsToLackHeader(table)) {
    const names = JSON.stringify([...table.columns.keys()].slice(0, 3).join(', '));
    warn(`the header, which starts ${names}, looks like a row of values. If it is one, put a header above it.`);
  }

  const byKey = new Map<string, string>();
  for (const name of table.columns.keys()) {
    const other = byKey.get(columnKey(name));
    if (other === undefined) byKey.set(columnKey(name), name);
    else warn(`"${other}" and "${name}" are read as two columns. If they are one, spell it alike in every row.`);
  }
}

function seemsToLackHeader({ columns }: Table): boolean {
  const named = [...columns];
  // A data frame with no names of its own is saved with the header 0,1,2.
  if (named.every(([name], position) => name === String(position))) return false;
  // A table of years has numbers for names, but not in its first column.
  return looksLikeValue(named[0]) && named.filter(looksLikeValue).length * 2 > named.length;
}

function looksLikeValue([name, column]: [string, Column]): boolean {
  const shapeOf = (text: string): string => text.replace(/\d+/g, '0');
  return /\d/.test(name) && shapeOf(name) === shapeOf(cellText(column.get(0)).trim());
}
