import { isUtf8 } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import type { Cell } from '../../../core/cell.js';
import { cellFromValue, floatsCell } from '../../../core/value-cell.js';
import { clockText } from '../clock-text.js';

const TICKS_A_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

/** Turns a column's stored values into cells. Where hyparquet's own reading would lose something, it unmarks `element`. */
export function cellReader(element: SchemaElement, place: () => string): (value: unknown) => Cell {
  const convert = converter(element);
  return (value) => {
    if (value === null || value === undefined) return '';
    if (value instanceof Float32Array || value instanceof Float64Array) return floatsCell(value);
    return convert?.(value) ?? cellFromValue(plainValue(value, element), place);
  };
}

function converter(element: SchemaElement): ((stored: unknown) => Cell) | undefined {
  const { converted_type: type, logical_type: logical, scale = 0 } = element;
  // A decimal would be rounded to a double, though a long one may be an id. An interval would be refused.
  if (type === 'DECIMAL' || type === 'INTERVAL') delete element.converted_type;
  if (type === 'DECIMAL') return (stored) => decimalCell(stored, scale);
  if (type === 'INTERVAL') return (stored) => intervalCell(Buffer.from(stored as Uint8Array));
  const unit =
    logical?.type === 'TIME'
      ? logical.unit
      : type === 'TIME_MILLIS'
        ? 'MILLIS'
        : type === 'TIME_MICROS'
          ? 'MICROS'
          : undefined;
  return unit && ((stored) => clockText(Number(stored) / TICKS_A_SECOND[unit]));
}

function plainValue(value: unknown, element?: SchemaElement): unknown {
  if (typeof value === 'number') return element?.type === 'FLOAT' ? shortestFloat(value) : value;
  if (value instanceof Uint8Array) return binaryText(Buffer.from(value.buffer, value.byteOffset, value.length));
  if (Array.isArray(value)) return value.map((item) => plainValue(item));
  if (typeof value !== 'object' || value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plainValue(item)]));
}

/** Older writers leave text unmarked. Other bytes become hex, so that unlike values stay unlike. */
function binaryText(bytes: Buffer): string {
  const isText = isUtf8(bytes) && !bytes.some((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x20));
  return bytes.toString(isText ? 'utf8' : 'hex');
}

function decimalCell(stored: unknown, scale: number): Cell {
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : BigInt(stored as number | bigint);
  if (scale <= 0 || scale > 100) return { json: String(whole) };
  const digits = String(whole < 0 ? -whole : whole).padStart(scale + 1, '0');
  return { json: `${whole < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}` };
}

/** Months, days and milliseconds, as days. A month is 30 of them, as when Postgres compares intervals. */
function intervalCell(bytes: Buffer): Cell {
  const days = 30 * bytes.readUInt32LE(0) + bytes.readUInt32LE(4) + bytes.readUInt32LE(8) / 86_400_000;
  return cellFromValue(days, () => 'An interval');
}

/** 0.1, not the 0.10000000149011612 that it becomes as a 32-bit number. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
