import { InputError } from './errors.js';
import type { Cell, Cells } from './cell.js';
import { JsonDepthFault, JsonScanner, JsonSyntaxFault } from './json-scanner.js';
import { nestedTooDeep } from './limit-errors.js';
import { mendText } from './mend-text.js';
import { cellFromValue } from './value-cell.js';

/** The cells of a JSON object's text. Numbers keep their digits. */
export function cellsFromJson(objectText: string): Cells {
  const cells = new Map<string, Cell>();
  const scanner = new JsonScanner(objectText);
  try {
    scanner.readObject((key, cell) => cells.set(key, cell));
    if (scanner.peek() !== '') throw new JsonSyntaxFault('the end');
  } catch (error) {
    if (error instanceof JsonDepthFault) throw nestedTooDeep('The metadata');
    if (!(error instanceof JsonSyntaxFault)) throw error;
    throw new InputError({
      code: 'bad-row',
      problem: `The metadata is not a JSON object: expected ${error.message} at character ${scanner.at + 1}.`,
      fix: 'Give an object of columns and values, such as {"city": "Oslo"}.',
    });
  }
  return cells;
}

export function cellsFromObject(object: Readonly<Record<string, unknown>>): Cells {
  const cells = new Map<string, Cell>();
  for (const key of Object.keys(object)) {
    const cell = cellFromValue(object[key], () => `The value of "${key}"`);
    cells.set(mendText(key), cell);
  }
  return cells;
}

export function cellsToJson(cells: Cells): string {
  let members = '';
  for (const [name, cell] of cells)
    members += `${members && ','}${JSON.stringify(name)}:${typeof cell === 'string' ? JSON.stringify(cell) : cell.json}`;
  return `{${members}}`;
}
