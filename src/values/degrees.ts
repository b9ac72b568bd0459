import { type Cell, cellText } from '../core/cell.js';
import { readNumber, tidyNumber } from './number.js';

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const SEXAGESIMAL = new RegExp(
  `^(?<before>[a-z-])? ?(?<degrees>${NUMBER}) ?(?:[°o] ?(?:(?<minutes>${NUMBER}) ?' ?(?:(?<seconds>${NUMBER}) ?(?:"|''))?)?)? ?(?<after>[a-z])?$`,
  'i',
);

/** `-12.5`, `12.5 S` or `12°30'S`, where `letters` are the positive and the negative direction. NaN for anything else. */
export function readDegrees(cell: Cell, letters: 'NS' | 'EW'): number {
  // Degrees have no thousands, so a comma is always a decimal one.
  const plain = readNumber(cell, cellText(cell).includes(',') ? ',' : '.');
  if (!Number.isNaN(plain)) return plain;

  const parts: Partial<Record<string, string>> | undefined = SEXAGESIMAL.exec(tidyNumber(cellText(cell)))?.groups;
  if (!parts) return NaN;
  const direction = `${parts.before ?? ''}${parts.after ?? ''}`.toUpperCase();
  const sign = ['', letters[0]].includes(direction) ? 1 : ['-', letters[1]].includes(direction) ? -1 : NaN;
  const [degrees, minutes, seconds] = [parts.degrees, parts.minutes, parts.seconds].map((digits = '0') =>
    Number(digits.replace(',', '.')),
  );
  return minutes < 60 && seconds < 60 ? sign * (degrees + minutes / 60 + seconds / 3600) : NaN;
}
