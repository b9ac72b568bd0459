// Which mark a column's numbers have before their fractions.
import type { Cell } from '../core/cell.js';
import { AmbiguityError, contradiction } from './ambiguity.js';
import { type Amount, readAmount } from './amount.js';
import type { Decimal } from './number.js';
import { Evidence, type Tally } from './tally.js';

/** Plain, and not to be taken for a whole number with one thousands mark. */
const PLAIN_FRACTION = /^-?\d+\.(?:\d{1,2}|\d{4,})$/;
/** Those who write these signs write a decimal point. */
const POINT_CURRENCY = /(?<!R)[$£¥₹]/;
const MARK = /[.,，．٫]/;

interface Signs extends Record<Decimal, Evidence> {
  /** Cells such as `1,200` and `51.507`, whose mark stands before three digits. */
  twoWay: string[];
  /** Of the numbers that read alike both ways; −1 if there are none. */
  largestWhole: number;
}

function valueOf(cell: Cell, decimal: Decimal): number {
  return readAmount(cell, decimal)?.typical ?? NaN;
}

function signsIn(tally: Tally): Signs {
  const signs: Signs = { '.': new Evidence(), ',': new Evidence(), twoWay: [], largestWhole: -1 };
  for (const [cell, count] of tally) {
    if (typeof cell !== 'string') continue;
    if (PLAIN_FRACTION.test(cell)) {
      signs['.'].add(cell, count);
      continue;
    }
    const withPoint = valueOf(cell, '.');
    const withComma = MARK.test(cell) ? valueOf(cell, ',') : withPoint;
    if (withPoint === withComma) signs.largestWhole = Math.max(signs.largestWhole, Math.abs(withPoint));
    else if (!Number.isNaN(withPoint) && !Number.isNaN(withComma)) signs.twoWay.push(cell);
    else if (!Object.is(withPoint, withComma)) signs[Number.isNaN(withPoint) ? ',' : '.'].add(cell, count);
  }
  return signs;
}

function shownBy(signs: Signs): Decimal | null {
  if (signs['.'].rows + signs[','].rows > 0) return signs[','].rows > signs['.'].rows ? ',' : '.';
  return signs.twoWay.length > 0 && signs.twoWay.every((text) => POINT_CURRENCY.test(text)) ? '.' : null;
}

/** The mark that cells such as `12,5` leave no doubt of. */
export function shownDecimal(tally: Tally): Decimal | null {
  return shownBy(signsIn(tally));
}

/**
 * The mark under which more rows can be read, or null if no cell has one. Throws where both fit and nothing tells them
 * apart. `compared` holds the numbers that these are compared with.
 */
export function fitDecimal(tally: Tally, column: string, compared: Tally = []): Decimal | null {
  const signs = signsIn(tally);
  const shown = shownBy(signs);
  if (shown || signs.twoWay.length === 0) return shown;
  const areLarge = areThousandsBeside(signs.twoWay, compared);
  if (commasPartThousands(signs, areLarge) || (pointsAreDecimal(signs) && !areLarge)) return '.';
  throw ambiguousNumbers(signs, column);
}

/** Whether the numbers that they are compared with are about as large as these would be with a thousands mark. */
function areThousandsBeside(twoWay: string[], compared: Tally): boolean {
  const middle = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
  const asFractions = twoWay.map((text) => Math.abs(valueOf(text, text.includes(',') ? ',' : '.')));
  const others = compared.map(([cell]) => Math.abs(valueOf(cell, '.'))).filter((value) => value > 0);
  return middle(others) > Math.sqrt(1000) * middle(asFractions);
}

function suggestThousands({ twoWay, largestWhole }: Signs): boolean {
  const isMoney = twoWay.some((text) => /\p{Sc}/u.test(text));
  // What writes fractions either pads them all or drops the final zeros: it never gives both `950` and `1.200`.
  const isPaddedBesideWhole = largestWhole >= 0 && twoWay.some((text) => /0\D*$/.test(text));
  return isMoney || isPaddedBesideWhole || twoWay.every((text) => /00\D*$/.test(text));
}

function commasPartThousands(signs: Signs, areLarge = false): boolean {
  return signs.twoWay.every((text) => text.includes(',')) && (areLarge || suggestThousands(signs));
}

function pointsAreDecimal(signs: Signs): boolean {
  const { twoWay, largestWhole } = signs;
  const areDwarfed = largestWhole < 1000 && twoWay.every((text) => Math.abs(valueOf(text, '.')) * 5 < largestWhole);
  const areFew = twoWay.every((text) => Math.abs(valueOf(text, '.')) * Math.sqrt(1000) < largestWhole);
  return !twoWay.some((text) => text.includes(',')) && !suggestThousands(signs) && !areDwarfed && !areFew;
}

function ambiguousNumbers({ twoWay }: Signs, column: string): AmbiguityError {
  const example = twoWay.reduce((least, text) => (text < least ? text : least));
  return new AmbiguityError(
    column,
    'decimal',
    `The numbers in column "${column}" are ambiguous: "${example}" is ${valueOf(example, '.')} with a decimal point, and ${valueOf(example, ',')} with a decimal comma.`,
  );
}

/** Where no mark is settled, a cell is read only if it can mean one thing. */
export function readAmountWith(cell: Cell, decimal: Decimal | null): Amount | undefined {
  if (decimal || typeof cell !== 'string' || !MARK.test(cell)) return readAmount(cell, decimal ?? '.');
  const [withPoint, withComma] = [readAmount(cell, '.'), readAmount(cell, ',')];
  if (!withPoint || !withComma) return withPoint ?? withComma;
  return withPoint.typical === withComma.typical || POINT_CURRENCY.test(cell) ? withPoint : undefined;
}

/** The mark that a stored group needs to read new cells: its own, unless that is open and these settle it. */
export function adaptDecimal(frozen: Decimal | null, tally: Tally, column: string): Decimal | null {
  const signs = signsIn(tally);
  const shown = shownBy(signs);
  if (frozen) {
    if (!shown || shown === frozen || signs[shown].rows === 0) return frozen;
    throw contradiction(
      `Column "${column}" holds "${signs[shown].example}", but the group's numbers have "${frozen}" before their fractions.`,
      `Write them with "${frozen}" there, and with no mark between thousands.`,
    );
  }
  if (signs.twoWay.every((text) => POINT_CURRENCY.test(text))) return null;
  if (shown || commasPartThousands(signs)) return shown ?? '.';
  throw ambiguousNumbers(signs, column);
}
