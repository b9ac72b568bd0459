import { type Cell, cellText } from '../../core/cell.js';
import { readArrayLiteral } from '../../values/array-literal.js';
import { normaliseCategory } from '../../values/category.js';
import { readDate } from '../../values/date.js';
import { isCutArray, isRoundedCode } from '../../values/lost-digits.js';
import { peekVector, readVector } from '../../values/vector.js';
import { type ColumnProfile, countWords } from './column-profile.js';
import { orderedLevels } from './ordered-levels.js';
import { recogniseList } from './recognise-list.js';
import { recogniseNumber } from './recognise-number.js';
import type { Verdict } from './verdict.js';

const TEXT_NAME = /\b(?:name|title|headline|description|bio|about|summary|notes?|comments?|essay\d*|text)\b/;
const VECTOR_NAME = /\b(?:vec|vectors?|emb|embeddings?)\b/;
const PLACE_NAME = /\b(?:coord\w*|lat ?(?:lon|lng|long)|location|position|geo\w*|point)\b/;
const OBJECTS = /^\[?\s*\{\s*["'][^"']*["']\s*:/;
const COORDINATES = /^[[(]?-?\d{1,3}\.\d+, ?-?\d{1,3}\.\d+[\])]?$/;
/** In fewer rows, it may be by chance that no value repeats. */
const FEWEST_ROWS_TO_JUDGE_UNIQUE = 20;
/** In longer texts every common gram turns up, so only whole words tell them apart. */
const FEWEST_WORDS_OF_PROSE = 20;

/** Judges a column by its values, with its name as a hint. */
export function recognise(profile: ColumnProfile): Verdict {
  return (
    asDamaged(profile) ??
    asStructure(profile) ??
    asDate(profile) ??
    recogniseNumber(profile) ??
    asLevels(profile) ??
    asList(profile) ??
    asWords(profile)
  );
}

function asDamaged(profile: ColumnProfile): Verdict | undefined {
  const damaged = (reason: string): Verdict => ({ reason, cause: 'damaged' });
  if (profile.mean(isCutArray) >= 0.2) return damaged('its arrays are cut short');
  // True measures in that notation come in all sizes. Codes of one kind are all about as long.
  const isLong = (text: string): boolean => isRoundedCode(text) || /^\d{8,}$/.test(text);
  const powers = new Set(
    profile.sample
      .map(([cell]) => cellText(cell))
      .filter(isRoundedCode)
      .map((text) => text.slice(-2)),
  );
  return powers.size <= 3 && profile.mean(isRoundedCode) >= 0.2 && profile.mostly(isLong)
    ? damaged('codes that a spreadsheet rounded, so their last digits were lost')
    : undefined;
}

function asStructure(profile: ColumnProfile): Verdict | undefined {
  if (PLACE_NAME.test(profile.words) && profile.mostly((text) => COORDINATES.test(text))) {
    return { reason: 'both coordinates in one cell; as a latitude and a longitude column they would be a place' };
  }
  if (!profile.mostly((text, cell) => (peekVector(cell) ?? readArrayLiteral(text)) !== undefined)) return undefined;
  const filled = profile.mean((text) => text.length > '[]'.length);
  if (profile.mean((text) => OBJECTS.test(text)) > filled / 2) return { reason: 'nested objects' };

  const vectors = profile.sample.map(([cell]) => readVector(cell)).filter((vector) => vector !== undefined);
  const length = vectors.map((vector) => vector.length).sort((a, b) => a - b)[vectors.length >> 1] ?? 0;
  // Whole numbers that never repeat within a cell are a set of codes.
  const areMeasures = vectors.some((vector) => !vector.every(isCode) || new Set(vector).size < vector.length);
  const isVector = length > 1 && (areMeasures || VECTOR_NAME.test(profile.words));
  return isVector && profile.mostly((_, cell) => peekVector(cell)?.length === length)
    ? { compare: 'vector', reason: `arrays of ${length} numbers` }
    : { compare: 'list', reason: 'arrays of items' };
}

function isCode(value: number): boolean {
  return Number.isInteger(value) && value >= 0;
}

function asDate(profile: ColumnProfile): Verdict | undefined {
  // Eight digits are a date only if most of the column is, in these centuries.
  const isCompact = profile.mostly((text) => /^(?:19|20)\d{6}$/.test(text));
  const isDate = (text: string, cell: Cell): boolean =>
    (isCompact || !/^\d+$/.test(text)) && !(Number.isNaN(readDate(cell, 'dmy')) && Number.isNaN(readDate(cell, 'mdy')));
  return profile.mostly(isDate) ? { compare: 'date', reason: 'its cells read as dates' } : undefined;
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
  if (isText && words >= FEWEST_WORDS_OF_PROSE) return { compare: 'text', tokens: 'words', reason: 'prose' };
  if (isText) return { compare: 'text', reason: 'free text' };

  const areCodes = profile.mostly((text) => /\d/.test(text) && !text.includes(' '));
  if (uniqueness > 0.95 && (isLarge || (areCodes && filledRows >= 5)))
    return { reason: 'nearly every row has a value of its own' };
  return { compare: 'category', reason: `${distinct.toLocaleString('en')} different labels` };
}
