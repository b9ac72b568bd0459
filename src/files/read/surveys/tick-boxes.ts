import { type Cell, cellText } from '../../../core/cell.js';
import { Column } from '../../../core/column.js';
import type { Steps } from '../../../core/long-work/steps.js';
import type { TableBuilder } from '../table-builder.js';

/** A column of an export. One of several that a question has is an `option` of it, or a row of its matrix. */
export interface Part {
  name: string;
  question?: string;
  option?: string;
}

interface Box {
  name: string;
  column: Column;
  option: string;
}

/** Makes one list of each question whose options have a column each. A box for other answers keeps its own. */
export function* joinTickBoxes(table: TableBuilder, parts: Part[]): Steps {
  const questions = new Map<string, Box[]>();
  for (const [i, [name, column]] of [...table.columns].entries()) {
    const { question, option } = parts[i] ?? {};
    if (question && option) questions.set(question, [...(questions.get(question) ?? []), { name, column, option }]);
  }
  for (const [question, all] of questions) {
    const boxes = all.filter(isTickBox);
    if (boxes.length < 2 || !all.slice(0, -1).every(isTickBox)) continue;
    const list = yield* listColumn(table.size, (row) =>
      boxes.filter(({ column }) => !/^0?$/.test(cellText(column.get(row)))).map(({ option }) => option),
    );
    table.replaceColumns(
      boxes.map(({ name }) => name),
      question,
      list,
    );
  }
}

/** Ticked, it holds its option; in an export of numbers, 1 or its place among the options. */
function isTickBox({ column, option }: Box, position: number): boolean {
  if (column.values.length > 3) return false;
  const marks = column.values.map(cellText).filter((text) => !/^0?$/.test(text));
  return marks.length < 2 && marks.every((mark) => mark === option || mark === '1' || mark === `${position + 1}`);
}

/** Makes lists of the columns in which a semicolon ends every answer, so that commas in an option stay in it. */
export function* splitEndedLists(table: TableBuilder): Steps {
  for (const [name, column] of Array.from(table.columns)) {
    if (column.values.length === 1 || !column.values.every((cell) => cell === '' || cellText(cell).endsWith(';')))
      continue;
    const itemsOf = (row: number): string[] =>
      cellText(column.get(row))
        .split(';')
        .map((item) => item.trim())
        .filter(Boolean);
    table.replaceColumns([name], name, yield* listColumn(table.size, itemsOf));
  }
}

function* listColumn(size: number, itemsOf: (row: number) => string[]): Steps<Column> {
  const column = new Column();
  for (let row = 0; row < size; row++) {
    const items = itemsOf(row);
    const cell: Cell = items.length > 0 ? { json: JSON.stringify(items) } : '';
    column.set(row, cell);
    if (row % 512 === 0) yield;
  }
  return column;
}
