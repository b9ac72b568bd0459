import type { Cell } from '../core/cell.js';
import { AmbiguityError } from './ambiguity.js';
import { Evidence, type Tally } from './tally.js';

export type Decimal = '.' | ',';

const PLAIN = /^-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const WHOLE = /^-?\d+$/;
/** Plain, and not to be taken for a whole number with one thousands mark. */
const PLAIN_FRACTION = /^-?\d+\.(?:\d{1,2}|\d{4,})$/;
const LONGEST_SPELLING = 100;
const MOST_EXACT_DIGITS = 15;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

const CURRENCY = String.raw`[a-z]{0,3}\p{Sc}|usd|eur|gbp|jpy|cny|rmb|inr|chf|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|brl|mxn|zar|sgd|hkd|krw|kr\.?|rs\.?|zł|kč|円|元`;
const SPELLING = new RegExp(
  `^(?<sign>[+-])? ?(?<before>${CURRENCY})? ?(?<lateSign>[+-])?` +
    String.raw`(?<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?:e(?<exponent>[+-]?\d+))? ?` +
    `(?<size>k|m|mn|mm|b|bn|thousand|million|billion|trillion)? ?(?<after>%|${CURRENCY})?(?<lastSign>-)?$`,
  'iu',
);
const POWERS = new Map(
  Object.entries({ k: 3, thousand: 3, m: 6, mn: 6, mm: 6, million: 6, b: 9, bn: 9, billion: 9, trillion: 12 }),
);
/** Without a currency these may be metres, millimetres or a flat's number. */
const SIZES_OF_MONEY_ONLY = /^(?:m|mm|MM|b)$/;

/** Thousands come in threes, or in the Indian way: 12,34,567. */
const DIGITS: Record<Decimal, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d+))?$/,
};

/** The value of `1234.5`, `$1,200.00`, `€1.1M`, `85%` (85), `(12)` (−12) and the like; NaN for anything else. */
export function readNumber(cell: Cell, decimal: Decimal): number {
  let value = typeof cell === 'string' && decimal === '.' ? readShortPlain(cell) : NaN;
  if (!Number.isNaN(value)) return value;
  if (typeof cell !== 'string') value = PLAIN.test(cell.json) ? Number(cell.json) : NaN;
  else if ((decimal === '.' ? PLAIN : WHOLE).test(cell)) value = Number(cell);
  else value = readSpelling(cell, decimal);
  // Adding zero turns −0 into 0.
  return Number.isFinite(value) ? value + 0 : NaN;
}

/** The usual `-12.5`, sooner than `Number` reads it. Both terms of the division are exact, so it rounds as `Number` does. */
function readShortPlain(text: string): number {
  if (text.length > MOST_EXACT_DIGITS) return NaN;
  const isNegative = text.charCodeAt(0) === MINUS;
  const start = isNegative ? 1 : 0;
  let digits = 0;
  let divisor = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit;
      divisor *= 10;
    } else if (digit === POINT - ZERO && divisor === 0 && at > start) divisor = 1;
    else return NaN;
  }
  return text.length === start ? NaN : (isNegative ? 0 - digits : digits) / (divisor || 1);
}

function readSpelling(cell: string, decimal: Decimal): number {
  const trimmed = cell.trim();
  if (trimmed.length > LONGEST_SPELLING) return NaN;
  // NFKC makes full-width digits and no-break spaces plain, but would also turn 10² into 102.
  if (/\p{No}/u.test(trimmed)) return NaN;
  const text = trimmed.normalize('NFKC').replace(/[−–‐]/g, '-').replaceAll('’', "'").replace(/ +/g, ' ');
  const bracketed = /^([^\d(]*)\(([^()]+)\)([^\d)]*)$/.exec(text);
  const parts = SPELLING.exec(bracketed ? bracketed.slice(1).join('').trim() : text)?.groups;
  const digits = parts && DIGITS[decimal].exec(parts.digits);
  if (!parts || !digits) return NaN;

  const signs = [parts.sign, parts.lateSign, parts.lastSign, bracketed && '-'].filter(Boolean);
  const isMoney = parts.before !== undefined || (parts.after !== undefined && parts.after !== '%');
  if (signs.length > 1 || (!isMoney && SIZES_OF_MONEY_ONLY.test(parts.size ?? ''))) return NaN;
  // The size goes into the exponent, since 1.1 × 1e6 is not the number nearest to 1,100,000.
  const power = Number(parts.exponent ?? 0) + (POWERS.get(parts.size?.toLowerCase()) ?? 0);
  return Number(`${signs[0] ?? ''}${digits[1].replace(/\D/g, '')}.${digits[2] ?? ''}e${power}`);
}

/** The decimal mark under which more rows can be read. Throws where both fit and nothing tells them apart. */
export function fitDecimal(tally: Tally, columnName: string): Decimal {
  let pointRows = 0;
  let commaRows = 0;
  let largestWhole = -1;
  const twoWay: string[] = [];
  for (const [cell, count] of tally) {
    if (typeof cell !== 'string') continue;
    const hasMark = cell.includes('.') || cell.includes(',');
    if (hasMark && PLAIN_FRACTION.test(cell)) {
      pointRows += count;
      continue;
    }
    const withPoint = readNumber(cell, '.');
    const withComma = hasMark ? readNumber(cell, ',') : withPoint;
    if (withPoint === withComma) largestWhole = Math.max(largestWhole, Math.abs(withPoint));
    else if (Number.isNaN(withPoint)) commaRows += Number.isNaN(withComma) ? 0 : count;
    else if (Number.isNaN(withComma)) pointRows += count;
    else twoWay.push(cell);
  }
  if (pointRows + commaRows > 0 || twoWay.length === 0) return commaRows > pointRows ? ',' : '.';
  if (pointIsPlain(twoWay, largestWhole)) return '.';

  const doubtful = new Evidence();
  for (const text of twoWay) doubtful.add(text, 1);
  const { example } = doubtful;
  throw new AmbiguityError(
    columnName,
    'decimal',
    `The numbers in column "${columnName}" are ambiguous: "${example}" is ${readNumber(example, '.')} with a decimal point, and ${readNumber(example, ',')} with a decimal comma.`,
  );
}

/** For a column whose marks each stand before three digits, as in `1,200` or `51.507`. */
function pointIsPlain(twoWay: string[], largestWhole: number): boolean {
  if (twoWay.every((text) => /[$£¥₹]/.test(text))) return true;
  const isMoney = twoWay.some((text) => /\p{Sc}/u.test(text));
  // What writes fractions either pads them all or drops the final zeros: it never gives both `950` and `1.200`.
  const isPaddedBesideWhole = largestWhole >= 0 && twoWay.some((text) => /0\D*$/.test(text));
  const isRound = twoWay.every((text) => /00\D*$/.test(text));
  const suggestsThousands = isMoney || isPaddedBesideWhole || isRound;

  if (twoWay.every((text) => text.includes(','))) return suggestsThousands;
  if (twoWay.some((text) => text.includes(','))) return false;
  const areDwarfed = largestWhole < 1000 && twoWay.every((text) => Math.abs(readNumber(text, '.')) * 5 < largestWhole);
  return !suggestsThousands && !areDwarfed;
}

/**
 * −1, where it stands for "unknown": it is the only negative, and the other values do not run down to it
 * as those of a scale from −1 to 1 do. `numbers` is sorted, and may repeat values.
 */
export function unknownMarker(numbers: Float64Array): number | undefined {
  if (numbers[0] !== -1) return undefined;
  const next = numbers.find((value) => value !== -1);
  return next !== undefined && next >= 0 && numbers[numbers.length - 1] > 1 ? -1 : undefined;
}
