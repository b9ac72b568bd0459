import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Cell, Cells } from '../core/cell.js';
import { cellsFromJson, cellsFromObject, cellsToJson } from '../core/json-cells.js';
import { rowTooLarge, tooManyColumns } from '../core/limit-errors.js';
import type { Row } from './api/input.js';

type Values = Record<string, unknown>;

const NULL: Cell = { json: 'null' };

/** One node's cells, and the JSON to store for them. */
export function readMetadata(metadata: Row | string): { cells: Cells; json: string } {
  if (typeof metadata !== 'string' && (typeof metadata !== 'object' || metadata === null || Array.isArray(metadata))) {
    throw new InputError({
      code: 'bad-row',
      problem: 'The metadata is not an object.',
      fix: 'Give an object of columns and values, such as {"city": "Oslo"}.',
    });
  }
  const cells = typeof metadata === 'string' ? cellsFromJson(metadata) : cellsFromObject(metadata as Values);
  if (cells.size > LIMITS.columns) throw tooManyColumns('The metadata');
  const json = cellsToJson(withNulls(cells, metadata));
  if (Buffer.byteLength(json) > LIMITS.nodeBytes) throw rowTooLarge('The metadata');
  return { cells, json };
}

/** Cells do not tell null from empty text, but a caller expects to read back the one that it wrote. */
function withNulls(cells: Cells, metadata: Row | string): Cells {
  if (![...cells.values()].includes('')) return cells;
  const given = (typeof metadata === 'string' ? JSON.parse(metadata) : metadata) as Values;
  return new Map([...cells].map(([name, cell]) => [name, cell === '' && given[name] !== '' ? NULL : cell]));
}
