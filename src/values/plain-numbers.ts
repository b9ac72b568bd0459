// Reads `[0.1, -2e-3]` straight into doubles, each exactly as `Number` would. A file of embeddings holds hundreds of
// millions of them, mostly of 17 digits, for which V8's own conversion is slow.

const [SPACE, PLUS, COMMA, MINUS, POINT, ZERO, LOWER_E] = Array.from(' +,-.0e', (character) => character.charCodeAt(0));
/** Doubles hold these exactly, and any number of this many digits. */
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const EXACT_DIGITS = 15;
/** Splits a double into halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;

let bytes = Buffer.alloc(0);
let numbers = new Float64Array(0);

/** Undefined unless the text is finite numbers and commas in square brackets. The result is good until the next call. */
export function readPlainNumbers(text: string): Float64Array | undefined {
  if (text[0] !== '[' || text.at(-1) !== ']') return undefined;
  if (bytes.length < text.length + 4)
    [bytes, numbers] = [Buffer.alloc(2 * text.length + 4), new Float64Array(text.length + 2)];
  // Any other character is written as bytes past ASCII, at which the reading stops.
  bytes.write(text);
  const count = readInto(numbers, bytes, text);
  return count > 0 ? numbers.subarray(0, count) : undefined;
}

/** Returns how many, or 0. */
function readInto(values: Float64Array, codes: Uint8Array, text: string): number {
  let count = 0;
  for (let at = 1; ; at++) {
    while (codes[at] === SPACE) at++;
    const start = at;
    const isNegative = codes[at] === MINUS;
    if (isNegative) at++;
    // The digits are `high` followed by `low`, which has `lowDigits` of them.
    let high = 0;
    let low = 0;
    let lowDigits = 0;
    let point = -1;
    const first = at;
    for (; ; at++) {
      const digit = codes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        if (high < POWERS[EXACT_DIGITS - 1]) high = 10 * high + digit;
        else {
          low = 10 * low + digit;
          lowDigits++;
        }
      } else if (codes[at] === POINT && point < 0 && at > first) point = at;
      else break;
    }
    if (at === first) return 0;
    let decimals = point < 0 ? 0 : at - point - 1;
    if ((codes[at] | 0x20) === LOWER_E) {
      const sign = codes[++at] === MINUS ? -1 : 1;
      if (codes[at] === MINUS || codes[at] === PLUS) at++;
      let exponent = 0;
      const exponentStart = at;
      for (; codes[at] >= ZERO && codes[at] <= ZERO + 9; at++)
        exponent = Math.min(1e9, 10 * exponent + codes[at] - ZERO);
      if (at === exponentStart) return 0;
      decimals -= sign * exponent;
    }

    const isInRange = decimals >= 0 && decimals < POWERS.length && lowDigits <= EXACT_DIGITS;
    let value = !isInRange ? NaN : lowDigits === 0 ? high / POWERS[decimals] : quotient(high, low, lowDigits, decimals);
    if (isNegative) value = -value;
    if (Number.isNaN(value)) value = Number(text.slice(start, at));
    if (!Number.isFinite(value)) return 0;
    values[count++] = value;
    if (codes[at] !== COMMA) return at === text.length - 1 ? count : 0;
  }
}

/** What `a × b` loses in rounding, by Dekker's method. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** A first quotient, corrected by its remainder. NaN if it lies too near the middle of two doubles to tell which is nearer. */
function quotient(high: number, low: number, lowDigits: number, decimals: number): number {
  const divisor = POWERS[decimals];
  const shifted = high * POWERS[lowDigits];
  const rough = shifted / divisor;
  const remainder =
    shifted - rough * divisor - productError(rough, divisor) + productError(high, POWERS[lowDigits]) + low;
  const correction = remainder / divisor;
  // The correction is under 2^-45 of the quotient, and is off by a few roundings of its own.
  const doubt = rough * 2 ** -85;
  const value = rough + (correction + doubt);
  return value === rough + (correction - doubt) ? value : NaN;
}
