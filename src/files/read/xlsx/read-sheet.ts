import { type Cell, cellText } from '../../../core/cell.js';
import { checkUnpackedSize, tooManyColumns } from '../../../core/limit-errors.js';
import { LIMITS } from '../../../core/limits.js';
import { inSlices } from '../../../core/long-work/steps.js';
import type { Table } from '../../../core/table.js';
import { isFilled } from '../grid/find-header.js';
import { Grid, type GridOptions } from '../grid/grid.js';
import { fillMergedCells, positionOf } from './merged-cells.js';
import { numberCell } from './number-format.js';
import { type Attributes, isTrue } from './read-xml.js';
import type { Sheet, Workbook } from './workbook.js';

/** What a sheet may hold that its reader should hear of. */
const ODDITIES = {
  hidden: {
    level: 'info',
    code: 'hidden-rows',
    what: 'hidden rows are read like any other',
    fix: 'To leave them out, delete them.',
  },
  error: {
    level: 'warning',
    code: 'formula-failed',
    what: 'formulas end in an error such as #N/A',
    fix: 'Mend or clear them.',
  },
  unsaved: {
    level: 'warning',
    code: 'formula-failed',
    what: 'formulas were saved with no value, and are read as blank',
    fix: 'Open the workbook in a spreadsheet, and save it again.',
  },
} as const;

/** `name` is what messages call it. */
export async function readSheet(workbook: Workbook, sheet: Sheet, name: string, options: GridOptions): Promise<Table> {
  const grid = new Grid(name, options);
  const merged: string[] = [];
  const oddities = new Map<keyof typeof ODDITIES, { line: number; count: number }>();
  let row = { line: 0, isHidden: false, cells: [] as Cell[] };
  let cell = { position: -1, hasFormula: false, attributes: {} as Attributes };
  let totalLength = 0;

  function meet(oddity: keyof typeof ODDITIES): void {
    const { line, count } = oddities.get(oddity) ?? { line: row.line, count: 0 };
    oddities.set(oddity, { line, count: count + 1 });
  }

  function endCell(text: string): void {
    if (cell.attributes.t === 'e') meet('error');
    if (text === '' && cell.hasFormula && cell.attributes.t !== 'str') meet('unsaved');
    const value = text === '' ? '' : cellOf(workbook, cell.attributes, text);
    if (!isFilled(cellText(value))) return;
    if (cell.position >= LIMITS.columns) throw tooManyColumns(name);
    // One shared string may fill any number of cells.
    checkUnpackedSize(name, Infinity, (totalLength += cellText(value).length));
    while (row.cells.length < cell.position) row.cells.push('');
    row.cells[cell.position] = value;
  }

  await workbook.read(sheet.path, {
    open(tag, attributesOf) {
      if (tag === 'c') {
        const attributes = attributesOf();
        cell = { attributes, hasFormula: false, position: attributes.r ? positionOf(attributes.r) : cell.position + 1 };
      } else if (tag === 'row') {
        const { r, hidden } = attributesOf();
        row = { line: Number(r) || row.line + 1, isHidden: isTrue(hidden), cells: [] };
        cell.position = -1;
      } else if (tag === 'f') cell.hasFormula = true;
      else if (tag === 'mergeCell') merged.push(attributesOf().ref ?? '');
    },
    close(tag, text) {
      if (tag === 'c') endCell(text);
      if (tag !== 'row' || row.cells.length === 0) return;
      if (row.isHidden) meet('hidden');
      grid.add({ line: row.line, lastLine: row.line, cells: row.cells });
    },
  });
  grid.flush();
  await inSlices(fillMergedCells(grid, merged), options.signal);
  for (const [oddity, { line, count }] of oddities) {
    const { what, ...note } = ODDITIES[oddity];
    options.onNote({ ...note, message: `${name}: ${what} (${count} in all, the first on line ${line}).` });
  }
  return grid.finish();
}

function cellOf(workbook: Workbook, { t: type = 'n', s: style = '0' }: Attributes, text: string): Cell {
  if (type === 's') return workbook.stringAt(Number(text));
  if (type === 'b') return { json: String(isTrue(text)) };
  if (type === 'n') return numberCell(text, workbook.formats[Number(style)] ?? 'plain', workbook.countsFrom1904);
  return type === 'd' ? text.replace(/T00:00:00(?:\.0+)?Z?$/, '') : text;
}
