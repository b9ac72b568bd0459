import type { Cell } from '../core/cell.js';
import { CURRENCY, currencyNamed } from './currencies.js';
import { plainText } from './plain-text.js';

export type Decimal = '.' | ',';

const PLAIN = /^-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const WHOLE = /^-?\d+$/;
const LONGEST_SPELLING = 100;
const MOST_EXACT_DIGITS = 15;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** The words for a size, by the power of ten that they stand for. */
const SIZES = {
  3: 'k thousand тыс тыс. 千',
  4: '万 萬 만',
  5: 'lakh lakhs',
  6: 'm mn mm million mio mio. млн',
  7: 'crore',
  8: '億 亿 억',
  9: 'b bn billion mrd mrd. млрд',
  12: 'trillion',
};
const POWERS = new Map(
  Object.entries(SIZES).flatMap(([power, words]) => words.split(' ').map((word) => [word, Number(power)] as const)),
);
const SPELLING = new RegExp(
  `^(?<sign>[+-])? ?(?<before>${CURRENCY})? ?(?<lateSign>[+-])?` +
    String.raw`(?<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?:e(?<exponent>[+-]?\d+))? ?` +
    `(?<size>${[...POWERS.keys()].join('|').replaceAll('.', '\\.')})? ?(?<after>%|${CURRENCY})?(?<lastSign>-)?$`,
  'iu',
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
  else value = readSpeltNumber(tidyNumber(cell), decimal)?.value ?? NaN;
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

/** The plain text of a cell that may hold a number, with single spaces; `''` for one that cannot. */
export function tidyNumber(cell: string): string {
  const trimmed = cell.trim();
  // Plain text would turn 10² into 102.
  if (trimmed.length > LONGEST_SPELLING || /(?<!m)\p{No}/u.test(trimmed)) return '';
  return plainText(trimmed).trim().replace(/\s+/g, ' ');
}

export interface SpeltNumber {
  value: number;
  currency?: string;
  /** The power of ten that a word such as `k` gave it. */
  size: number;
}

/** `text` comes from `tidyNumber`. */
export function readSpeltNumber(text: string, decimal: Decimal): SpeltNumber | undefined {
  const bracketed = /^([^\d(]*)\(([^()]+)\)([^\d)]*)$/.exec(text);
  const parts: Partial<Record<string, string>> | undefined = SPELLING.exec(
    bracketed ? bracketed.slice(1).join('').trim() : text,
  )?.groups;
  const digits = parts && DIGITS[decimal].exec(parts.digits!);
  if (!parts || !digits) return undefined;

  const signs = [parts.sign, parts.lateSign, parts.lastSign, bracketed && '-'].filter(Boolean);
  // In `$5 CAD` the second says more.
  const money = (parts.after === '%' ? undefined : parts.after) ?? parts.before;
  if (signs.length > 1 || (!money && SIZES_OF_MONEY_ONLY.test(parts.size ?? ''))) return undefined;
  // The size goes into the exponent, since 1.1 × 1e6 is not the number nearest to 1,100,000.
  const size = POWERS.get(parts.size?.toLowerCase() ?? '') ?? 0;
  const power = Number(parts.exponent ?? 0) + size;
  const value = Number(`${signs[0] ?? ''}${digits[1].replace(/\D/g, '')}.${digits[2] ?? ''}e${power}`);
  return Number.isFinite(value) ? { value: value + 0, currency: money && currencyNamed(money), size } : undefined;
}
