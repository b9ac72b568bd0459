import { type Cell, cellText } from '../../core/cell.js';
import { readArrayLiteral } from '../../values/array-literal.js';
import { normaliseCategory } from '../../values/category.js';
import { readDate } from '../../values/date.js';
import { readNumber } from '../../values/number.js';
import { readVector } from '../../values/vector.js';
import { type ColumnProfile, countWords } from './column-profile.js';
import { orderedLevels } from './ordered-levels.js';
import { recogniseList } from './recognise-list.js';
import type { Verdict } from './verdict.js';

const CODE_NAME =
  /\b(?:zip\d?|zipcode|postcode|postal|plz|pincode|fips|isbn|ean|upc|gtin|ssn|naics)\b|(?<!of )\b(?:code|sku|zone|district|ward|precinct|tract|region|category|type|status|cluster|group|team|\w+ (?:no|nr|number))$/;
const TEXT_NAME = /\b(?:name|title|headline|description|bio|about|summary|notes?|comments?|essay\d*|text)\b/;
const VECTOR_NAME = /\b(?:vec|vectors?|emb|embeddings?)\b/;
const PLACE_NAME = /\b(?:coord\w*|lat ?(?:lon|lng|long)|location|position|geo\w*|point)\b/;
const OBJECTS = /^\[?\s*\{\s*["'][^"']*["']\s*:/;
const COORDINATES = /^[[(]?-?\d{1,3}\.\d+, ?-?\d{1,3}\.\d+[\])]?$/;
const WITH_UNIT =
  /^-?\d[\d.,]* ?(?:[mk]?g|[mck]?m|lbs?|oz|ft|in|mi|m?l|m?s|min|h|hrs?|[mgt]b|kwh|hz|[vw]|°[cf]?|(?:year|month|week|day|hour|minute|mile)s?)$/i;
/** In fewer rows, it may be by chance that no value repeats. */
const FEWEST_ROWS_TO_JUDGE_UNIQUE = 20;

/** Judges a column by its values, with its name as a hint. */
export function recognise(profile: ColumnProfile): Verdict {
  return (
    asStructure(profile) ??
    asDate(profile) ??
    asNumber(profile) ??
    asLevels(profile) ??
    asList(profile) ??
    asWords(profile)
  );
}

function asStructure(profile: ColumnProfile): Verdict | undefined {
  if (PLACE_NAME.test(profile.words) && profile.mostly((text) => COORDINATES.test(text))) {
    return { reason: 'both coordinates in one cell; as a latitude and a longitude column they would be a place' };
  }
  if (!profile.mostly((text) => readArrayLiteral(text) !== undefined)) return undefined;
  const filled = profile.mean((text) => text.length > '[]'.length);
  if (profile.mean((text) => OBJECTS.test(text)) > filled / 2) return { reason: 'nested objects' };

  const vectors = profile.sample.map(([cell]) => readVector(cell)).filter((vector) => vector !== undefined);
  const length = vectors.map((vector) => vector.length).sort((a, b) => a - b)[vectors.length >> 1] ?? 0;
  // Whole numbers that never repeat within a cell are a set of codes.
  const areMeasures = vectors.some((vector) => !vector.every(isCode) || new Set(vector).size < vector.length);
  const isVector = length > 1 && (areMeasures || VECTOR_NAME.test(profile.words));
  return isVector && profile.mostly((_, cell) => readVector(cell)?.length === length)
    ? { compare: 'vector', reason: `arrays of ${length} numbers` }
    : { compare: 'list', reason: 'arrays of items' };
}

function isCode(value: number): boolean {
  return Number.isInteger(value) && value >= 0;
}

function asDate(profile: ColumnProfile): Verdict | undefined {
  // Eight digits are a date only if all of them are, in these centuries.
  const isCompact = profile.mean((text) => /^(?:19|20)\d{6}$/.test(text)) === 1;
  const isDate = (text: string, cell: Cell): boolean =>
    (isCompact || !/^\d+$/.test(text)) && !(Number.isNaN(readDate(cell, 'dmy')) && Number.isNaN(readDate(cell, 'mdy')));
  return profile.mostly(isDate) ? { compare: 'date', reason: 'its cells read as dates' } : undefined;
}

function asNumber(profile: ColumnProfile): Verdict | undefined {
  const isNumber = (_: string, cell: Cell): boolean =>
    !(Number.isNaN(readNumber(cell, '.')) && Number.isNaN(readNumber(cell, ',')));
  if (!profile.mostly(isNumber)) return asQuantityWithUnit(profile);
  if (profile.mean((text) => text === '0' || text === '1') === 1)
    return { compare: 'category', reason: 'flags, 0 or 1' };

  const areDigits = profile.mostly((text) => /^\d+(?:\.0|-\d+)?$/.test(text));
  const hasLeadingZeros = profile.mean((text) => /^0\d{2,}$/.test(text)) > 0.005;
  const areTooLong = profile.mostly((text) => /^\d{15,}$/.test(text));
  if (areDigits && (CODE_NAME.test(profile.words) || hasLeadingZeros || areTooLong)) {
    if (profile.uniqueness === 1) return { reason: 'codes that no two rows share' };
    return { compare: 'category', reason: 'digits that are codes, not quantities' };
  }

  return { compare: 'number', reason: 'its cells read as quantities' };
}

function asQuantityWithUnit(profile: ColumnProfile): Verdict | undefined {
  if (!profile.mostly((text) => WITH_UNIT.test(text))) return undefined;
  const reason = 'quantities with a unit';
  return { compare: profile.uniqueness <= 0.5 ? 'category' : undefined, reason };
}

function asLevels(profile: ColumnProfile): Verdict | undefined {
  const levels = orderedLevels(new Set(profile.sample.map(([cell]) => normaliseCategory(cellText(cell)))));
  return levels && { compare: 'number', levels, reason: `ordered levels: ${levels.join(' < ')}` };
}

function asList(profile: ColumnProfile): Verdict | undefined {
  const separator = recogniseList(profile);
  return separator === undefined
    ? undefined
    : { compare: 'list', reason: `items separated by ${JSON.stringify(separator)}` };
}

function asWords(profile: ColumnProfile): Verdict {
  const { uniqueness, distinct, filledRows } = profile;
  const words = profile.mean(countWords);
  const isLarge = filledRows >= FEWEST_ROWS_TO_JUDGE_UNIQUE;
  const isText =
    (uniqueness > 0.5 && (TEXT_NAME.test(profile.words) || words >= 4)) ||
    (isLarge && uniqueness > 0.8 && words >= 1.5) ||
    (distinct > 100 && words >= 8);
  if (isText) return { compare: 'text', reason: 'free text' };

  const areCodes = profile.mostly((text) => /\d/.test(text) && !text.includes(' '));
  if (uniqueness > 0.95 && (isLarge || (areCodes && filledRows >= 5)))
    return { reason: 'nearly every row has a value of its own' };
  return { compare: 'category', reason: `${distinct.toLocaleString('en')} different labels` };
}
