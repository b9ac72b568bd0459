import { type Decimal, readSpeltNumber } from './number.js';
import { readClock } from './time-of-day.js';
import { CLOCK, conversion, unitSpelt } from './units.js';

/** One number, with its unit or currency if it names one. */
export interface Measure {
  value: number;
  unit?: string;
  /** The power of ten that a word such as `k` gave it. */
  size?: number;
}

const RATE = /^(.+?) ?(?:\/ ?| (?:per|a|an|pro|par|por|al|a la|в) )(\p{L}+\.?)$/iu;
const WITH_UNIT = /^(.*\d) ?(\D+|[mм]2)$/;
const AGED = / (?:old|alt|of age|(?:of )?experience)$/i;
/** `5'10"`, `2 years 6 months`. The second unit may go unsaid after feet. */
const IN_TWO_UNITS = /^(\d+ ?[^\d ,]+),? ?(?:and )?(\d+)( ?\D*)$/;

/** `12.5`, `$40k`, `35 years`, `5 hours a week`, `5'10"` or `10:30 pm`. `text` comes from `tidyNumber`. */
export function readMeasure(text: string, decimal: Decimal): Measure | undefined {
  const whole = readSimple(text, decimal) ?? readInTwoUnits(text);
  if (whole) return whole;
  const hours = readClock(text);
  if (!Number.isNaN(hours)) return { value: hours, unit: CLOCK };

  const [, amount, per] = RATE.exec(text) ?? [];
  const [measure, rate] = per ? [readSimple(amount, decimal), unitSpelt(per)] : [];
  return measure && rate ? { ...measure, unit: `${measure.unit ?? ''}/${rate}` } : undefined;
}

function readSimple(text: string, decimal: Decimal): Measure | undefined {
  const number = readSpeltNumber(text, decimal);
  if (number) return { value: number.value, unit: number.currency, size: number.size };
  const [, digits, word] = WITH_UNIT.exec(text.replace(AGED, '')) ?? [];
  const unit = word && unitSpelt(word);
  const bare = unit ? readSpeltNumber(digits, decimal) : undefined;
  return bare && !bare.currency ? { value: bare.value, unit } : undefined;
}

function readInTwoUnits(text: string): Measure | undefined {
  const parts = IN_TWO_UNITS.exec(text);
  const large = parts && readSimple(parts[1], '.');
  if (!parts || !large?.unit) return undefined;
  const smallUnit = parts[3] === '' && large.unit === 'ft' ? 'inch' : unitSpelt(parts[3].trim());
  const share = smallUnit ? conversion(smallUnit, large.unit) : NaN;
  return share < 1 ? { value: large.value + Number(parts[2]) * share, unit: large.unit } : undefined;
}
