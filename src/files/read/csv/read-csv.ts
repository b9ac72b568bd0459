import { InputError } from '../../../core/errors.js';
import { giveWay } from '../../../core/long-work/steps.js';
import type { Table } from '../../../core/table.js';
import type { TextPiece } from '../decode-text.js';
import { isFilled } from '../grid/find-header.js';
import { Grid, type GridOptions, type GridRow } from '../grid/grid.js';
import { summaryLabel } from '../grid/summary-words.js';
import { findLayout } from './layout.js';
import { type CsvRecord, CsvRecords } from './records.js';

/** Even as empty cells, this much is parsed in a few dozen milliseconds. */
const STEP_BYTES = 2 ** 15;

/** Reads CSV or TSV. `rest` is the text after `first`. */
export async function readCsv(
  name: string,
  first: TextPiece,
  rest: AsyncIterable<TextPiece>,
  options: GridOptions,
): Promise<Table> {
  const { separator, headerLine, body } = await findLayout(first);
  const parser = new CsvRecords(name, separator);
  const grid = new Grid(name, options, { headerLine, checkRow: widthCheck(name, separator) });

  async function read({ text, isLast }: TextPiece): Promise<void> {
    const bytes = Buffer.from(text);
    for (let at = 0; at === 0 || at < bytes.length; at += STEP_BYTES) {
      await giveWay(options.signal);
      const end = at + STEP_BYTES;
      const { records, fault } = await parser.split(bytes.subarray(at, end), isLast && end >= bytes.length);
      for (const record of records)
        if (record.cells.some(isFilled)) grid.add(separator === '\t' ? trimmed(record) : record);
      if (fault) throw fault;
    }
  }
  await read({ ...first, text: body });
  for await (const piece of rest) await read(piece);
  return grid.finish();
}

/** The parser trims for every separator but the tab. */
function trimmed(record: CsvRecord): CsvRecord {
  const bare = (cell: string): string => (cell === cell.trim() ? cell : cell.trim().replace(/^"([^"]*)"$/, '$1'));
  return { ...record, cells: record.cells.map(bare) };
}

/** Rows are as wide as the header, but for separators that end the header, or end every row. */
function widthCheck(name: string, separator: string): (row: GridRow, header: GridRow) => void {
  let rowWidth = 0;
  return (row, header) => {
    const [cells, names] = [row.cells as string[], header.cells as string[]];
    const width = cells.length;
    rowWidth ||= width;
    if (width === names.length) return;
    const isPadding = !cells.slice(names.length).some(isFilled) && !names.slice(width).some(isFilled);
    if (width === rowWidth && isPadding) return;
    if (width === 1 && summaryLabel(cells[0])) return;
    throw new InputError({
      code: 'ragged-row',
      problem:
        `${name}: line ${row.line} has ${width} ${width === 1 ? 'cell' : 'cells'}, but the header has ${names.length}. ` +
        `It starts ${JSON.stringify(cells.join(separator).slice(0, 40))}.`,
      fix:
        width > names.length
          ? `Put double quotes around each value that holds ${JSON.stringify(separator)}.`
          : 'Give it a cell for each column, or delete it if it is no row. A value that spans lines needs double quotes.',
    });
  };
}
