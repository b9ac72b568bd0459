import type { Cell } from '../../core/cell.js';
import { type Amount, readAmount } from '../../values/amount.js';
import { isCurrency } from '../../values/currencies.js';
import { conversion } from '../../values/units.js';
import type { ColumnProfile } from './column-profile.js';
import { without } from './phrases.js';
import type { Verdict } from './verdict.js';

const NAMES_A_CODE = /\b(?:zip\d?|zipcode|postcode|postal|plz|pincode|fips|isbn|ean|upc|gtin|ssn|naics)\b/;
const ENDS_AS_A_CODE =
  /(?<!of )\b(?:code|sku|zone|district|ward|precinct|tract|region|category|type|status|cluster|group|team|\w+ (?:no|nr|number))$/;
/** A count may be headed so too, but its values differ in length, or repeat. */
const NUMBERS_A_THING = /#|№|n[°º]|n[uú]m[eé]r|nummer|nomor|numara|matr[ií][ck]|номер|رقم|番号|[学工编]号|번호|학번/i;

/** Under either decimal mark: which one a column has is for fitting to settle. */
export function amountIn(cell: Cell): Amount | undefined {
  return readAmount(cell, '.') ?? readAmount(cell, ',');
}

export function recogniseNumber(profile: ColumnProfile): Verdict | undefined {
  if (!profile.mostly((_, cell) => amountIn(cell) !== undefined) || mixesMeasures(profile)) return undefined;
  if (profile.mean((text) => text === '0' || text === '1') === 1)
    return { compare: 'category', reason: 'flags, 0 or 1' };
  if (!holdsCodes(profile)) return { compare: 'number', reason: 'its cells read as quantities' };
  if (profile.uniqueness === 1) return { reason: 'codes that no two rows share' };
  return { compare: 'category', reason: 'digits that are codes, not quantities' };
}

/** Sizes such as `5 kg` and `2 l` are labels. Two currencies are left to fitting, which asks for one. */
function mixesMeasures(profile: ColumnProfile): boolean {
  const unitOf = (cell: Cell): string[] => {
    const unit = amountIn(cell)?.unit;
    return unit === undefined || isCurrency(unit.split('/')[0]) ? [] : [unit];
  };
  const units = profile.sample.flatMap(([cell]) => unitOf(cell));
  const convertible = (lead: string): number => units.filter((unit) => !Number.isNaN(conversion(unit, lead))).length;
  return units.length > 0 && [...new Set(units)].every((lead) => convertible(lead) < 0.9 * units.length);
}

function holdsCodes(profile: ColumnProfile): boolean {
  if (!profile.mostly((text) => /^\d+(?:\.0|-\d+)?$/.test(text))) return false;
  if (NAMES_A_CODE.test(profile.words) || profile.mean((text) => /^0\d{2,}$/.test(text)) > 0.005) return true;
  if (profile.mostly((text) => /^\d{15,}$/.test(text))) return true;
  const length = Math.round(profile.mean((text) => text.length));
  const areSerials = length >= 4 && profile.uniqueness === 1 && profile.mean((text) => text.length === length) === 1;
  if (areSerials && NUMBERS_A_THING.test(profile.name)) return true;
  // "Age group" holds bands, and "How much do you like your team?" a rating.
  const namesAThing = !profile.words.startsWith('how ') && without(profile.words, 'filler').split(/ +/).length <= 3;
  return namesAThing && ENDS_AS_A_CODE.test(profile.words) && profile.mean((text) => /^\d\d?-\d\d?$/.test(text)) < 0.5;
}
