// Total is also a company, and Media a department. So a label alone skips no row: the row's cells must bear it out.
import { cellText } from '../../../core/cell.js';
import type { Column } from '../../../core/column.js';
import type { Steps } from '../../../core/long-work/steps.js';
import type { OnNote } from '../../../core/notes.js';
import type { TableBuilder } from '../table-builder.js';
import { figuresOf, summariesOf } from './summary-figures.js';
import { type SummaryLabel, summaryLabel } from './summary-words.js';

const LABEL_COLUMNS = 3;
/** With more such rows than this, the label is one of the table's values. */
const MOST_ROWS = 200;
/** Only the last row may be a summary with no label. */
const NO_LABEL: SummaryLabel = { summary: 'sum', isCertain: false, remark: '' };

type Evidence = Record<'figures' | 'asLabelled' | 'otherwise' | 'beyond' | 'gaps', number>;

/** Takes out the rows of totals and averages, with a note. */
export function* dropSummaryRows(table: TableBuilder, onNote: OnNote): Steps {
  const columns = [...table.columns.values()];
  if (columns.length < 2 || table.size < 3) return;
  const labels = yield* labelledRows(columns, table.size);
  if (labels.size === 0 || labels.size > MOST_ROWS) return;

  const nodes = Int32Array.from({ length: table.size }, (_, row) => row).filter((row) => !labels.has(row));
  const dropped: number[] = [];
  let previous = -1;
  for (const [row, label] of labels) {
    const section = nodes.filter((node) => node > previous && node < row);
    const scopes = section.length > 1 && section.length < nodes.length ? [nodes, section] : [nodes];
    previous = row;
    let isSummary = label.isCertain;
    for (const rows of scopes) isSummary ||= yield* summarises(columns, row, label, rows);
    if (isSummary) dropped.push(row);
    else if (label !== NO_LABEL && label.summary === 'sum' && label.remark === '' && row === table.size - 1) {
      const message = `${table.name}: line ${table.lineOf(row)} is called a total, but does not add up the rows above it, so it is read as a node.`;
      onNote({ level: 'warning', code: 'odd-row', message, fix: 'If it is none, delete it.' });
    }
  }
  if (dropped.length === 0) return;
  const lines =
    dropped
      .slice(0, 5)
      .map((row) => table.lineOf(row))
      .join(', ') + (dropped.length > 5 ? '…' : '');
  const what =
    dropped.length === 1 ? `line ${lines} sums up other rows, and is` : `lines ${lines} sum up other rows, and are`;
  onNote({ level: 'info', code: 'rows-skipped', message: `${table.name}: ${what} skipped.` });
  yield* table.dropRows(new Set(dropped));
}

/** The rows that hold no other words than a label, in order. */
function* labelledRows(columns: Column[], size: number): Steps<Map<number, SummaryLabel>> {
  const wordsIn = (row: number): string[] =>
    columns
      .map((column) => cellText(column.get(row)))
      .filter((text) => /\p{L}/u.test(text) && !/^\P{L}*\d/u.test(text));
  const found: [number, SummaryLabel][] = [];
  for (const column of columns.slice(0, LABEL_COLUMNS)) {
    const byCode = new Map<number, SummaryLabel>();
    for (let code = 1; code < column.values.length; code++) {
      const label = summaryLabel(cellText(column.values[code]));
      if (label) byCode.set(code, label);
      if (code % 4096 === 0) yield;
    }
    for (let row = 0; byCode.size > 0 && row < size && found.length <= MOST_ROWS; row++) {
      const label = byCode.get(column.codeAt(row));
      if (label && wordsIn(row).every(summaryLabel)) found.push([row, label]);
      if (row % 4096 === 0) yield;
    }
  }
  if (columns[0].codeAt(size - 1) === 0 && wordsIn(size - 1).length === 0) found.push([size - 1, NO_LABEL]);
  return new Map(found.sort(([a], [b]) => a - b));
}

function* summarises(columns: Column[], row: number, label: SummaryLabel, rows: Int32Array): Steps<boolean> {
  if (rows.length < 2) return false;
  const { figures, asLabelled, otherwise, beyond, gaps } = yield* evidenceOf(columns, row, label, rows);
  if (label === NO_LABEL) return gaps > 0 && figures > 0 && asLabelled === figures;
  if (asLabelled > 0 && (asLabelled + otherwise) * 2 > figures) return true;
  if (Number(/\d+/.exec(label.remark.replace(/[,. ]/g, ''))?.[0]) === rows.length) return true;

  // What is left must lack what every node has. Total Recall is a film, whatever it lacks.
  if (gaps === 0 || /^\s*(?:[–-]\s*)?\p{L}/u.test(label.remark)) return false;
  if (asLabelled + otherwise > 0) return true;
  if (label.summary !== 'sum' && label.summary !== 'mean') return false;
  // Its figures may be stale, or of rows that were deleted.
  const isBelowAll = row > rows[rows.length - 1];
  return isBelowAll && (gaps > 1 || beyond === figures);
}

/** Of a row's figures, how many are the summary that it names, another one, or above every value; and how many gaps it has. */
function* evidenceOf(columns: Column[], row: number, label: SummaryLabel, rows: Int32Array): Steps<Evidence> {
  const evidence = { figures: 0, asLabelled: 0, otherwise: 0, beyond: 0, gaps: 0 };
  for (const column of columns) {
    const text = cellText(column.get(row));
    const counts = column.counts(rows);
    if (figuresOf(text).length > 0) {
      const summaries = yield* summariesOf(text, column, counts);
      evidence.figures++;
      if (summaries.includes(label.summary)) evidence.asLabelled++;
      else if (summaries.some((summary) => summary !== 'beyond')) evidence.otherwise++;
      if (summaries.includes('beyond')) evidence.beyond++;
    } else if (/\p{L}/u.test(text)) {
      // A label that stands among numbered ids is no id.
      if (rows.subarray(0, 20).every((node) => /^\d+$/.test(cellText(column.get(node))))) evidence.gaps += 2;
    } else if (!/\d/.test(text) && (counts[0] + (text ? counts[column.codeAt(row)] : 0)) * 10 <= rows.length)
      evidence.gaps++;
    yield;
  }
  return evidence;
}
