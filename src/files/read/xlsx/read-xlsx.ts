import { InputError } from '../../../core/errors.js';
import type { Note } from '../../../core/notes.js';
import type { Table } from '../../../core/table.js';
import type { GridOptions } from '../grid/grid.js';
import { readSheet } from './read-sheet.js';
import { type Sheet, Workbook } from './workbook.js';

/** The sheet that is named, or else the first visible one that holds a table. */
export async function readXlsx(name: string, file: Buffer, options: GridOptions & { sheet?: string }): Promise<Table> {
  const workbook = await Workbook.open(name, file, options.signal);
  if (options.sheet === undefined) return readFirstTable(workbook, options);
  const sheet = sheetCalled(workbook, options.sheet);
  return readSheet(workbook, sheet, `${name}, sheet "${sheet.name}"`, options);
}

/** A spreadsheet ignores the letter case of a sheet's name too. */
function sheetCalled({ name, sheets }: Workbook, wanted: string): Sheet {
  const keyOf = (text: string): string => text.trim().normalize().toLowerCase();
  const found =
    sheets.find((sheet) => sheet.name === wanted) ?? sheets.find((sheet) => keyOf(sheet.name) === keyOf(wanted));
  if (found) return found;
  throw new InputError({
    code: 'no-such-sheet',
    problem: `${name} has no sheet called ${JSON.stringify(wanted)}.`,
    fix: `Name one of its sheets: ${sheets
      .slice(0, 20)
      .map((sheet) => JSON.stringify(sheet.name))
      .join(', ')}.`,
  });
}

/** An empty sheet, or a cover with one column of text, is passed over. */
async function readFirstTable(workbook: Workbook, options: GridOptions): Promise<Table> {
  const visible = workbook.sheets.filter((sheet) => sheet.isVisible);
  let chosen: { sheet: Sheet; table: Table; notes: Note[] } | undefined;
  for (const sheet of visible) {
    const notes: Note[] = [];
    const table = await readSheet(workbook, sheet, workbook.name, { ...options, onNote: (note) => notes.push(note) });
    if (!chosen || substance(table) > substance(chosen.table)) chosen = { sheet, table, notes };
    if (table.size > 0 && table.columns.size > 1) break;
  }
  if (!chosen) throw new Error('it has no visible sheet');
  if (visible.length > 1) {
    const message = `${workbook.name} has ${visible.length} sheets. Only "${chosen.sheet.name}" is read.`;
    options.onNote({ level: 'info', code: 'sheet-chosen', message, fix: 'To read another, name it.' });
  }
  for (const note of chosen.notes) options.onNote(note);
  return chosen.table;
}

function substance(table: Table): number {
  return Math.min(table.columns.size, 2) + (table.size > 0 ? 2 : 0);
}
