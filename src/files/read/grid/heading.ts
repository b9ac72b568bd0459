import { type Cell, cellText } from '../../../core/cell.js';
import { InputError } from '../../../core/errors.js';
import type { Steps } from '../../../core/long-work/steps.js';
import { readSurvey } from '../surveys/survey-tools.js';
import type { TableBuilder } from '../table-builder.js';
import { findHeader, isBand, isFilled, withGaps } from './find-header.js';
import { isUnitsRow, looksLikeValues } from './first-rows.js';
import type { GridOptions, GridRow } from './grid.js';

/** All that stands above the first node of a grid. */
export interface Heading {
  /** Up to the last filled one. */
  names: string[];
  /** How many empty columns stand left of the table. */
  margin: number;
  /** The first row that is no title. */
  first: GridRow;
  /** How many rows it takes up. */
  end: number;
  /** Whether a later row is part of it once more, as where two files were joined. */
  isRepeated: (cells: readonly Cell[]) => boolean;
  /** What a survey tool's columns need once all rows are read. */
  tidy?: (table: TableBuilder) => Steps;
}

/** `rows` are a grid's first filled rows. A text file knows its `headerLine`, from the search for its separator. */
export function readHeading(name: string, rows: GridRow[], options: GridOptions, headerLine?: number): Heading {
  const skipped = (what: string): void =>
    options.onNote({ level: 'info', code: 'rows-skipped', message: `${name}: ${what}` });
  const isSheet = headerLine === undefined;
  let start = isSheet
    ? headerOfSheet(rows)
    : Math.max(
        0,
        rows.findIndex(({ line }) => line >= headerLine),
      );
  // With no header, a sparse first row is a node, unless it is too short to be one.
  if (options.header === false && (isSheet || rows[0].cells.length === rows[start].cells.length)) start = 0;
  const margin = isSheet ? marginOf(rows.slice(start)) : 0;
  const texts = textsOf(rows, margin);

  const survey = options.header === false ? undefined : readSurvey(name, texts, start, options.onNote);
  start = survey?.start ?? start;
  if (start > 0)
    skipped(`the table starts on line ${rows[start].line}; "${titleOf(rows[0])}" above it is read as a title.`);
  const heading = { margin, first: rows[start] };
  if (options.header === false) {
    const width = Math.max(...texts.slice(start).map((row) => row.findLastIndex(isFilled) + 1));
    const names = Array.from({ length: width }, (_, i) => `(column ${i + 1})`);
    return { ...heading, names, end: start, isRepeated: () => false };
  }

  let end = survey?.end ?? start + 1;
  let names = survey?.names ?? texts[start];
  const holdsNodes = !options.holdsLists && !options.holdsPairs;
  if (!survey && holdsNodes) {
    if (isBand(texts.slice(start))) {
      skipped(`line ${rows[start].line} names sections, so the header is taken from line ${rows[end].line}.`);
      names = texts[end++].map((text, i) => text || names[i]);
    }
    if (isUnitsRow(texts.slice(end))) skipped(`line ${rows[end++].line} is a row of units, and is skipped.`);
    else if (options.header === undefined && looksLikeValues(names, texts.slice(end)))
      throw unclear(name, rows[end - 1]);
  }
  names = names.slice(0, names.findLastIndex(isFilled) + 1);
  const own = names.length > 1 ? texts.slice(start, end) : [];
  const isRepeated = (cells: readonly Cell[]): boolean =>
    own.some((row) => row.every((text, i) => cellText(cells[margin + i] ?? '').trim() === text));
  return { ...heading, names, end, isRepeated, tidy: survey?.tidy };
}

function headerOfSheet(rows: GridRow[]): number {
  const spaced = withGaps(rows);
  const texts = textsOf(spaced, marginOf(rows));
  return rows.indexOf(spaced[findHeader(texts)]!);
}

function marginOf(rows: GridRow[]): number {
  return Math.min(...rows.map(({ cells }) => cells.findIndex((cell) => cell !== '')));
}

/** Trimmed, and all of one width. */
function textsOf(rows: (GridRow | undefined)[], margin: number): string[][] {
  const length = Math.max(...rows.map((row) => row?.cells.length ?? 0)) - margin;
  return rows.map((row) => Array.from({ length }, (_, i) => cellText(row?.cells[margin + i] ?? '').trim()));
}

function titleOf({ cells }: GridRow): string {
  const title = cells.map(cellText).find(isFilled)!;
  return title.length > 60 ? `${title.slice(0, 60)}…` : title;
}

function unclear(name: string, { line, cells }: GridRow): InputError {
  const start = JSON.stringify(cells.slice(0, 4).map(cellText).join(', ').slice(0, 60));
  return new InputError({
    code: 'header-unclear',
    problem: `${name}: line ${line}, which starts ${start}, should name the columns, but looks like the rows below it.`,
    fix: 'Say whether it is a header, or put a header above it.',
  });
}
