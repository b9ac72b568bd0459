import { type Cell, cellText } from '../../../core/cell.js';
import { checkSheetRows } from '../../../core/limit-errors.js';
import type { OnNote } from '../../../core/notes.js';
import { isFormula } from '../../csv-text.js';
import type { ResultRow, Rows } from '../rows.js';
import { columnWidth, linesOf } from './sizes.js';
import { SPREADSHEET, STYLE, XML } from './parts.js';

/** Excel repairs a workbook that has a longer cell. */
const MOST_CHARACTERS = 32_767;
const LINE_POINTS = 15;
/** Longer ones, and those with a leading zero, are codes. */
const SHORT_NUMBER = /^-?(?:0|[1-9]\d{0,8})(?:\.\d{0,5}[1-9])?$/;

/** The header stays in view and filters the rows. The first batch sets the widths. */
export async function* sheetXml({ columns, batches }: Rows, onNote?: OnNote): AsyncGenerator<string> {
  const letters = columns.map((_, i) => columnLetters(i));
  let widths: number[] = [];
  let line = 0;
  let cutCells = 0;

  function cellXml(cell: Cell | number, i: number): string {
    const { kind } = columns[i];
    const text = shownText(cell);
    const start = `<c r="${letters[i]}${line}" s=`;
    if (text === '') return '';
    if (typeof cell === 'number') return `${start}"${kind === 'score' ? STYLE.score : STYLE.count}"><v>${text}</v></c>`;
    if (line > 1 && kind === 'value' && SHORT_NUMBER.test(text)) return `${start}"${STYLE.text}"><v>${text}</v></c>`;
    if (text.length > MOST_CHARACTERS) cutCells++;
    const kept = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
    const style = line === 1 ? STYLE.header : isFormula(text) ? STYLE.quoted : STYLE.text;
    return `${start}"${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(kept)}</t></is></c>`;
  }

  /** A spreadsheet does not always fit a row to its wrapped text when it opens a file. */
  function rowXml(row: ResultRow): string {
    const lines = Math.max(
      ...row.map((cell, i) => (typeof cell === 'number' ? 1 : linesOf(shownText(cell), widths[i]))),
    );
    const height = lines > 1 ? ` ht="${lines * LINE_POINTS}" customHeight="1"` : '';
    return `<row r="${++line}"${height}>${row.map(cellXml).join('')}</row>`;
  }

  function start(sample: ResultRow[]): string {
    widths = columns.map((column, i) =>
      columnWidth(
        column,
        sample.map((row) => shownText(row[i])),
      ),
    );
    return opening(widths) + rowXml(columns.map(({ name }) => name));
  }

  for await (const batch of batches) {
    if (line === 0) yield start(batch);
    checkSheetRows(line - 1 + batch.length);
    yield batch.map(rowXml).join('');
  }
  if (line === 0) yield start([]);
  const all = `A1:${letters.at(-1)}${line}`;
  yield `</sheetData><autoFilter ref="${all}"/><printOptions gridLines="1"/><pageMargins left="0.4" right="0.4" top="0.5" bottom="0.5" header="0" footer="0"/><pageSetup orientation="landscape" fitToHeight="0"/>`;
  yield `<ignoredErrors><ignoredError sqref="${all}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;
  if (cutCells === 0) return;
  const message = `A workbook's cell holds 32,767 characters. Longer values are cut short, ${cutCells} in all.`;
  onNote?.({ level: 'warning', code: 'cells-cut', message, fix: 'To keep them whole, write CSV.' });
}

function opening(widths: number[]): string {
  const cols = widths.map((width, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`);
  return `${XML}<worksheet xmlns="${SPREADSHEET}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>
    <sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
    <sheetFormatPr defaultRowHeight="${LINE_POINTS}" customHeight="1"/><cols>${cols.join('')}</cols><sheetData>`;
}

/** A list of words reads better without its brackets and quotes. */
function shownText(cell: Cell | number): string {
  if (typeof cell === 'number') return String(cell);
  const items =
    typeof cell === 'object' && cell.json.startsWith('["') ? (JSON.parse(cell.json) as unknown[]) : undefined;
  return items?.every((item) => typeof item === 'string') ? items.join('; ') : cellText(cell);
}

/** What XML cannot hold is written as `_x0001_`, and so is the start of text that looks like that. */
function escaped(text: string): string {
  return text
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(
      /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/gu,
      (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    );
}

/** A for 0, AB for 27. */
function columnLetters(position: number): string {
  return (
    (position < 26 ? '' : columnLetters(Math.floor(position / 26) - 1)) + String.fromCharCode(65 + (position % 26))
  );
}
