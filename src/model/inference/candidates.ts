import type { Field } from '../../comparators/field.js';
import { readNumber } from '../../values/number.js';
import type { JudgedColumn } from './judge-column.js';

const LATITUDE = /\b(?:lat|latitude)\b/;
const LONGITUDE = /\b(?:lon|lng|long|longitude)\b/;

/** A field that could be scored, with the column or two that it reads. */
export interface Candidate {
  field: Field;
  columns: JudgedColumn[];
  reason: string;
}

/** A field for each useful column, but one for a latitude and its longitude together. */
export function candidatesOf(judged: JudgedColumn[]): Candidate[] {
  const places = placesAmong(judged);
  const inPlaces = new Set(places.flatMap(({ columns }) => columns));
  return judged.flatMap((column) => {
    if (inPlaces.has(column)) return places.filter(({ columns }) => columns[0] === column);
    const { compare, levels, tokens, reason } = column.verdict;
    if (!compare) return [];
    const against = namesOnTheRight([column])?.[0];
    const field: Field = {
      column: column.shared[0].name,
      compare,
      ...(against && { against }),
      ...(levels && { levels }),
      ...(tokens && { tokens }),
    };
    return [{ field, columns: [column], reason }];
  });
}

function placesAmong(judged: JudgedColumn[]): Candidate[] {
  const longitudes = coordinates(judged, LONGITUDE, 180);
  return [...coordinates(judged, LATITUDE, 90)].flatMap(([restOfName, latitude]) => {
    const longitude = longitudes.get(restOfName);
    if (!longitude) return [];
    const columns = [latitude, longitude];
    const column: [string, string] = [latitude.shared[0].name, longitude.shared[0].name];
    const against = namesOnTheRight(columns) as [string, string] | undefined;
    const field: Field = { column, compare: 'geo', ...(against && { against }) };
    return [{ field, columns, reason: `a place, from "${column[0]}" and "${column[1]}"` }];
  });
}

/** The columns of one kind of coordinate, by the rest of their name: `home_lat` goes with `home_lon`. */
function coordinates(judged: JudgedColumn[], word: RegExp, mostDegrees: number): Map<string, JudgedColumn> {
  const found = judged.filter(
    ({ profile, verdict }) =>
      word.test(profile.words) &&
      verdict.compare !== undefined &&
      profile.mostly((_, cell) =>
        [readNumber(cell, '.'), readNumber(cell, ',')].some((value) => Math.abs(value) <= mostDegrees),
      ),
  );
  return new Map(found.map((column) => [column.profile.words.replace(word, ''), column]));
}

/** Undefined where the sides spell the names alike. */
function namesOnTheRight(columns: JudgedColumn[]): string[] | undefined {
  const names = columns.map(({ shared }) => (shared[1] ?? shared[0]).name);
  return names.some((name, at) => name !== columns[at].shared[0].name) ? names : undefined;
}
