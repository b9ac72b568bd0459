import { LIMITS } from './limits.js';
import type { Cell } from './cell.js';
import { spellNumber, spellObject } from './json-spelling.js';
import { nestedTooDeep } from './limit-errors.js';
import { mendText } from './mend-text.js';

/** A JavaScript value as a cell. `place` says where it stands, for messages. */
export function cellFromValue(value: unknown, place: () => string): Cell {
  const plain = plainValue(value);
  if (typeof plain === 'string') return mendText(plain);
  const json = spellValue(plain, 2, place);
  return json === 'null' ? '' : { json };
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
