import { whole } from '../words/numbers.js';

export interface Bounds {
  min?: number;
  max?: number;
  /** In place of `min`, where that number itself will not do. */
  above?: number;
  step?: 1 | 'any';
}

const THOUSANDS = /^[1-9]\d{0,2}(?:,\d{3})+$/;
const DECIMAL = /^[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?$/i;

/** NaN for what is no number, and for `1,234` where it could be either of two. */
export function readTyped(typed: string, { step }: Bounds = {}): number {
  const text = typed.trim();
  if (THOUSANDS.test(text)) return step === 1 ? Number(text.replaceAll(',', '')) : NaN;
  return DECIMAL.test(text) ? Number(text.replace(',', '.')) : NaN;
}

/** What to type instead, if the value will not do. */
export function faultOfNumber(value: number, bounds: Bounds, typed = ''): string | undefined {
  const { min = -Infinity, max = Infinity, above = -Infinity, step } = bounds;
  const isWithin = Number.isFinite(value) && value >= min && value <= max && value > above;
  if (isWithin && (step !== 1 || Number.isInteger(value))) return undefined;
  if (Number.isNaN(value) && THOUSANDS.test(typed.trim())) return 'Leave out the comma, or put a point in its place.';
  return `Type a ${step === 1 ? 'whole ' : ''}number${rangeWords(bounds)}.`;
}

function rangeWords({ min, max, above }: Bounds): string {
  if (above !== undefined) return ` above ${whole(above)}`;
  if (min === undefined) return '';
  return max === undefined ? `, ${whole(min)} or more` : ` from ${whole(min)} to ${whole(max)}`;
}
