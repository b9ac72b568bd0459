import type { Cell } from '../core/cell.js';
import { type Measure, readMeasure } from './measure.js';
import { type Decimal, readNumber, tidyNumber } from './number.js';
import { readClock } from './time-of-day.js';
import { CLOCK, conversion } from './units.js';

/** A quantity as people give it: exactly, as a band, or from one end. */
export interface Amount {
  low: number;
  high: number;
  /** What stands for it in a score: the middle of a band, or the one end that it has. */
  typical: number;
  unit?: string;
}

const NAMED_HOUR = /\b(?:12 ?)?(?:(noon|midday)|midnight)\b/gi;
const HALF_OF_DAY = /[ap]\.?m\.?$/i;
const PLAIN = /^-?[\d.,]+$/;
/** Far more than rounding moves a number, and far less than people mean. */
const HAIR = 1e-11;

const hairOf = (value: number): number => HAIR * Math.max(1, Math.abs(value));
const floorUnder = (value: number): number => (value > 0 ? 0 : -Infinity);

/** Words and signs around one number, and the ends that they give it. The first that fits is taken. */
const QUALIFIERS = (
  [
    [
      '>=|≥|at least|minimum|from|mindestens|ab|au moins|al menos|pelo menos|almeno|от|не менее|至少',
      'plus|or more|or over|or older|or above|or higher|and over|and above|and older|and up|oder mehr|und älter|ou plus|et plus|o más|ou mais|o più|и более|и старше|以上|이상|\\+',
      (n) => [n, Infinity],
    ],
    [
      "<=|≤|up to|at most|no more than|maximum|max\\.?|within|bis zu|bis|höchstens|jusqu'à|hasta|até|fino a|до|не более|最多",
      'max|or less|or fewer|or under|or younger|or below|and under|and below|oder weniger|ou moins|o menos|ou menos|以下|以内|まで|이하',
      (n) => [floorUnder(n), n],
    ],
    [
      '>|more than|greater than|older than|over|above|after|mehr als|über|meer dan|plus de|más de|mais de|più di|oltre|более|больше|超过',
      '超|초과',
      (n) => [n + hairOf(n), Infinity],
    ],
    [
      '<|less than|fewer than|younger than|under|below|before|weniger als|unter|minder dan|moins de|menos de|meno di|менее|меньше|不到|少于',
      '未満|미만',
      (n) => [floorUnder(n), n - hairOf(n)],
    ],
    [
      '~|≈|about|around|approximately|approx\\.?|roughly|circa|ca\\.?|etwa|ungefähr|environ|unos|cerca de|около|约|約',
      'or so|-?ish|左右|くらい',
      (n) => [n, n],
    ],
  ] satisfies [before: string, after: string, ends: (value: number) => [number, number]][]
).map(([before, after, ends]) => ({
  // What follows the number may stand before its unit, as in `10+ years`.
  pattern: new RegExp(`^(?:${before}) ?|(?<=\\d\\D*?) ?(?:${after})(?= |$)|(?<=\\d)(?:${after})`, 'iu'),
  ends,
}));

const BAND_OPENING = /^(?:between|from|zwischen|von|van|entre|de|da|tra|от) /i;
const BAND_JOINT = / ?(?:-|~|至|到) ?| (?:to|and|bis|und|tot|à|a|et|y|e|до) /gi;
/** A point of a scale: `1 - Not at all`, `5 (Very)`, `Very likely (5)`. */
const LABELLED = [
  /^(-?\d\d?) ?(?:[-=:)] ?|\. |\()\p{L}\D*$/u,
  /^\p{L}[^\d(]*\((-?\d\d?)\)$/u,
  /^\p{L}\D* [-=] (\d\d?)$/u,
];

/** Whatever `readMeasure` reads, and `25-34`, `10+`, `under 18`, `about 5` and `5 - Very likely`. */
export function readAmount(cell: Cell, decimal: Decimal): Amount | undefined {
  if (typeof cell !== 'string' || PLAIN.test(cell)) return exactly({ value: readNumber(cell, decimal) });
  const text = tidyNumber(cell).replace(NAMED_HOUR, (_, noon?: string) => (noon ? '12 pm' : '12 am'));
  if (!/\d/.test(text)) return undefined;
  return (
    exactly(readMeasure(text, decimal)) ?? readBand(text, decimal) ?? readQualified(text, decimal) ?? readLabelled(text)
  );
}

function exactly(measure: Measure | undefined): Amount | undefined {
  if (!measure || Number.isNaN(measure.value)) return undefined;
  return { low: measure.value, high: measure.value, typical: measure.value, unit: measure.unit };
}

function readBand(whole: string, decimal: Decimal): Amount | undefined {
  const text = whole.replace(BAND_OPENING, '');
  for (const { 0: joint, index } of text.matchAll(BAND_JOINT)) {
    const rest = text.slice(index + joint.length);
    // `2024-01` is a month, and `5 to 10+` is no band.
    const to = /^0\d+$/.test(rest) ? undefined : readMeasure(rest, decimal);
    const from = to && (startOfHours(text.slice(0, index), rest) ?? readMeasure(text.slice(0, index), decimal));
    if (from && to) return bandOf(from, to);
  }
  return undefined;
}

/** In `10-11 pm` and `9-5 pm`, the start is the last such hour before the end. */
function startOfHours(start: string, end: string): Measure | undefined {
  if (!HALF_OF_DAY.test(end) || HALF_OF_DAY.test(start)) return undefined;
  const [morning, last] = [readClock(`${start} am`), readClock(end)];
  return { value: morning + 12 <= last || morning > last ? morning + 12 : morning, unit: CLOCK };
}

/** The ends share what only one of them says: `$50-60k`, `3-5 years`. */
function bandOf(from: Measure, to: Measure): Amount | undefined {
  if ((from.unit === CLOCK) !== (to.unit === CLOCK)) return undefined;
  const unit = to.unit?.startsWith('/') ? (from.unit ?? '') + to.unit : (to.unit ?? from.unit);
  const sized = from.size ? from.value : from.value * 10 ** (to.size ?? 0);
  const factor = from.unit && to.unit && !unit?.startsWith(`${from.unit}/`) ? conversion(from.unit, to.unit) : 1;
  const start = (sized <= to.value ? sized : from.value) * factor;
  const end = unit === CLOCK && to.value < start ? to.value + 24 : to.value;
  // A band may be typed backwards, but `2019-20` is a season.
  if (Number.isNaN(start) || (start > end && start > 10 * Math.abs(end))) return undefined;
  return { low: Math.min(start, end), high: Math.max(start, end), typical: (start + end) / 2, unit };
}

function readQualified(text: string, decimal: Decimal): Amount | undefined {
  for (const { pattern, ends } of QUALIFIERS) {
    const measure = pattern.test(text) ? readMeasure(text.replace(pattern, ''), decimal) : undefined;
    if (!measure) continue;
    const [low, high] = ends(measure.value);
    // `Under 18` is a band from 0, and must not stand where `18+` does.
    const isBand = low === 0 && high < measure.value && measure.unit !== CLOCK;
    return { low, high, typical: isBand ? measure.value / 2 : measure.value, unit: measure.unit };
  }
  return undefined;
}

function readLabelled(text: string): Amount | undefined {
  const point = LABELLED.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return point === undefined ? undefined : exactly({ value: Number(point) + 0 });
}
