import { LIMITS } from './limits.js';
import type { Cell, Floats } from './cell.js';
import { spellNumber, spellObject } from './json-spelling.js';
import { nestedTooDeep } from './limit-errors.js';
import { mendText } from './mend-text.js';

/** Shorter arrays are no embeddings, and are quick to spell. */
const FEWEST_UNSPELLED = 16;

/** A JavaScript value as a cell. `place` says where it stands, for messages. */
export function cellFromValue(value: unknown, place: () => string): Cell {
  const floats = floatsOf(value);
  if (floats) return floatsCell(floats);
  const plain = plainValue(value);
  if (typeof plain === 'string') return mendText(plain);
  const json = spellValue(plain, 2, place);
  return json === 'null' ? '' : { json };
}

/** The cell of an array of numbers. It keeps the array, which must not change. */
export function floatsCell(numbers: Floats): Cell {
  const spell = (): string => spellValue(Array.from(numbers), 2, () => 'An array');
  if (numbers.length < FEWEST_UNSPELLED || !areFinite(numbers)) return { json: spell() };
  return {
    numbers,
    get json() {
      return spell();
    },
  };
}

function areFinite(numbers: Floats): boolean {
  for (let i = 0; i < numbers.length; i++) if (!Number.isFinite(numbers[i])) return false;
  return true;
}

/** A copy of what may be an embedding. Arrays of whole numbers are more often lists, which are read as text. */
function floatsOf(value: unknown): Floats | undefined {
  if (value instanceof Float32Array || value instanceof Float64Array) return value.slice();
  if (!Array.isArray(value) || value.length < FEWEST_UNSPELLED || 'toJSON' in value) return undefined;
  let isWhole = true;
  for (const item of value) {
    if (typeof item !== 'number') return undefined;
    isWhole &&= Number.isInteger(item);
  }
  return isWhole ? undefined : new Float64Array(value);
}

function plainValue(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return (value.toJSON() as string | null)?.replace('T00:00:00.000Z', '');
  if (value instanceof Set || ArrayBuffer.isView(value)) return Array.from(value as Iterable<unknown>);
  if (value instanceof Map) return Object.fromEntries(value as Map<string, unknown>);
  return 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON() : value;
}

function spellValue(value: unknown, depth: number, place: () => string): string {
  if (typeof value === 'string') return JSON.stringify(mendText(value));
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && Number.isFinite(value)) {
    const digits = String(value);
    return digits.includes('e') ? spellNumber(digits)! : digits;
  }
  if (typeof value !== 'object' || value === null) return 'null';
  if (depth > LIMITS.jsonDepth) throw nestedTooDeep(place());
  const spell = (inner: unknown): string => spellValue(plainValue(inner), depth + 1, place);
  if (Array.isArray(value)) return `[${Array.from(value, spell).join(',')}]`;
  const members = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return spellObject(new Map(members.map(([key, inner]) => [mendText(key), spell(inner)])));
}
