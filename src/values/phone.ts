import { createRequire } from 'node:module';
import { plainText } from './plain-text.js';

/** Two phone numbers are one if their `whole`s are equal, or if one's `whole` is the other's `national`. */
export interface Phone {
  /** The country code if it has one, then the number without its trunk prefix. */
  whole: number;
  national: number;
}

/** A national number has at least this many digits, so equal numbers end alike in them. */
export const PHONE_ENDING = 6;
const MOST_DIGITS = 15;
/** A shorter number that has no `+` is taken to have no country code. */
const FEWEST_WITH_CODE = 11;
const INTERNATIONAL = /^(?:00|011(?=\d{11}))/;
/** Most countries' trunk prefix is 0, and North America's is its country code. Russia's is 8. */
const TRUNK = /^(?:8(?=[3-9]\d{9}$)|0+)/;

let callingCodes: Record<string, unknown> | undefined;

/** No calling code is the start of another. */
function callingCodeOf(digits: string): string {
  callingCodes ??= (
    createRequire(import.meta.url)('libphonenumber-js/min/metadata') as { country_calling_codes: typeof callingCodes }
  ).country_calling_codes;
  return [1, 2, 3].map((length) => digits.slice(0, length)).find((code) => code in callingCodes!) ?? '';
}

export function digitsOf(text: string): string {
  return plainText(text)
    .replace(/^\s*(\d+)\.0\s*$/, '$1')
    .replace(/\D/g, '');
}

export function readPhone(text: string): Phone | undefined {
  const typed = digitsOf(text);
  const digits = typed.replace(INTERNATIONAL, '');
  const isInternational = digits !== typed || /^\D*[+＋]/.test(text);
  const local = isInternational ? digits : digits.replace(TRUNK, '');
  const mayHaveCode = isInternational || (local === digits && digits.length >= FEWEST_WITH_CODE);
  const code = mayHaveCode ? callingCodeOf(digits) : '';
  const rest = local.slice(code.length);
  const national = rest.replace(/^0+/, '');
  const whole = isInternational ? code + national : local;
  if (whole === '' || whole.length > MOST_DIGITS) return undefined;
  const isWithin = national.length >= PHONE_ENDING && whole.endsWith(national);
  return { whole: Number(whole), national: Number(isWithin ? national : whole) };
}
