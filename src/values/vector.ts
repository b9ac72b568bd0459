import { type Cell, cellNumbers, cellText, type Floats } from '../core/cell.js';
import { arrayBody } from './array-literal.js';
import { readPlainNumbers } from './plain-numbers.js';

const COMPONENT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** The numbers of a JSON array, or of one as NumPy or Postgres print it. Undefined unless there are some, all finite. */
export function readVector(cell: Cell): number[] | undefined {
  const numbers = peekVector(cell);
  if (!numbers) return undefined;
  // Array.from would box each number.
  const copy: number[] = [];
  for (let i = 0; i < numbers.length; i++) copy.push(numbers[i]);
  return copy;
}

/** The same without a copy. The result is good until the next call, and must not be changed. */
export function peekVector(cell: Cell): Floats | undefined {
  const numbers = cellNumbers(cell);
  if (numbers) return numbers;
  const text = cellText(cell).trim();
  return readPlainNumbers(text) ?? readAnyArray(text);
}

function readAnyArray(text: string): Float64Array | undefined {
  const body = arrayBody(text);
  if (body === undefined) return undefined;
  const components = readJsonArray(text) ?? readPrintedArray(body.trim());
  return components.length > 0 && components.every(isFiniteNumber) ? new Float64Array(components) : undefined;
}

function isFiniteNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

function readJsonArray(text: string): unknown[] | undefined {
  if (text[0] !== '[' || !text.includes(',')) return undefined;
  try {
    return JSON.parse(text) as unknown[];
  } catch {
    return undefined;
  }
}

function readPrintedArray(body: string): unknown[] {
  return body.split(body.includes(',') ? ',' : /\s+/).map((part) => (COMPONENT.test(part.trim()) ? Number(part) : NaN));
}
