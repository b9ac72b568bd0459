import { LIMITS } from '../../../core/limits.js';
import type { Note, OnNote } from '../../../core/notes.js';
import { type Cell, cellText } from '../../../core/cell.js';
import { isFilled } from '../find-header.js';
import { tooManyColumns } from '../../../core/limit-errors.js';
import { TableBuilder } from '../table-builder.js';
import type { Table } from '../../../core/table.js';
import { numberCell } from './number-format.js';
import type { Attributes } from './read-xml.js';
import { SheetRows } from './sheet-rows.js';
import { Workbook } from './workbook.js';

interface Sheet {
  name: string;
  table: Table;
  notes: Note[];
}

/** The first sheet that holds a table: an empty one, or a cover with one column of text, is passed over. */
export async function readXlsx(name: string, file: Buffer, onNote: OnNote, signal?: AbortSignal): Promise<Table> {
  const workbook = await Workbook.open(name, file, signal);
  let chosen: Sheet | undefined;
  for (const { name: sheetName, path } of workbook.sheets) {
    const notes: Note[] = [];
    const table = await readSheet(workbook, path, (note) => notes.push(note));
    if (!chosen || substance(table) > substance(chosen.table)) chosen = { name: sheetName, table, notes };
    if (table.size > 0 && table.columns.size > 1) break;
  }
  if (!chosen) throw new Error('it has no visible sheet');
  if (workbook.sheets.length > 1)
    onNote({
      level: 'info',
      code: 'sheet-chosen',
      message: `${name} has ${workbook.sheets.length} sheets. Only "${chosen.name}" is read.`,
    });
  for (const note of chosen.notes) onNote(note);
  return chosen.table;
}

function substance(table: Table): number {
  return Math.min(table.columns.size, 2) + (table.size > 0 ? 2 : 0);
}

async function readSheet(workbook: Workbook, path: string, onNote: OnNote): Promise<Table> {
  const table = new TableBuilder(workbook.name);
  const rows = new SheetRows(table, onNote);
  let line = 0;
  let position = -1;
  let cells: Cell[] = [];
  let attributesOfCell: Attributes = {};
  await workbook.read(path, {
    open(tag, attributes) {
      if (tag === 'row') {
        line = Number(attributes().r) || line + 1;
        position = -1;
      } else if (tag === 'c') {
        attributesOfCell = attributes();
        position = attributesOfCell.r ? positionOf(attributesOfCell.r) : position + 1;
      }
    },
    close(tag, text) {
      if (tag === 'c' && text !== '') {
        const cell = cellOf(workbook, attributesOfCell, text);
        if (!isFilled(cellText(cell))) return;
        if (position >= LIMITS.columns) throw tooManyColumns(workbook.name);
        cells[position] = cell;
      } else if (tag === 'row' && cells.length > 0) {
        rows.add({ line, cells });
        cells = [];
      }
    },
  });
  rows.flush();
  return table;
}

/** 0 for A1, 27 for AB3. */
function positionOf(reference: string): number {
  let position = 0;
  for (let i = 0; reference.charCodeAt(i) > 64; i++) position = position * 26 + (reference.charCodeAt(i) & 31);
  if (position === 0) throw new Error(`a cell has the address "${reference.slice(0, 20)}"`);
  return position - 1;
}

function cellOf(workbook: Workbook, { t: type = 'n', s: style = '0' }: Attributes, text: string): Cell {
  if (type === 's') return workbook.strings.get(Number(text) >>> 0);
  if (type === 'b') return { json: text === '1' || text === 'true' ? 'true' : 'false' };
  if (type === 'n') return numberCell(text, workbook.formats[Number(style)] ?? 'plain', workbook.countsFrom1904);
  return type === 'd' ? text.replace(/T00:00:00(?:\.0+)?Z?$/, '') : text;
}
