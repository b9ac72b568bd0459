// `NA` is how R writes a blank. It is also North America, and Namibia.
import { cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import { InputError } from '../core/errors.js';
import type { NodeTable } from '../core/node-table.js';

export type NaMeaning = 'blank' | 'value' | 'ambiguous';

const REGIONS = new Set('EU EUR EMEA APAC APJ LATAM ASIA OC OCE ANZ MEA MENA EUW EUNE'.split(' '));
const CODES = /^[A-Z]{2,5}(?:[|;,] ?[A-Z]{2,5})*$/;
const OTHER_BLANKS = /^(?:|n\/a|null|\\N)$/i;
const MOST_CODES = 2000;

let countries: Intl.DisplayNames | undefined;

function isCountry(code: string): boolean {
  countries ??= new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  return code.length === 2 && countries.of(code) !== undefined;
}

function textsOf({ values }: Column): string[] {
  return values.slice(1).map((cell) => cellText(cell).trim());
}

export function holdsNa({ values }: Column): boolean {
  return values.includes('NA');
}

/** Whether the table writes `NA` where no code could stand, as among numbers. */
function writesNaForBlank(table: NodeTable): boolean {
  return [...table.columns.values()].some(
    (column) => holdsNa(column) && textsOf(column).some((text) => !CODES.test(text) && !OTHER_BLANKS.test(text)),
  );
}

/** What `NA` means, or would mean, in some columns that are compared with each other. They belong to `tables`. */
export function meaningOfNa(columns: readonly Column[], tables: readonly NodeTable[]): NaMeaning {
  if (columns.some(({ values }) => values.length > MOST_CODES)) return 'blank';
  const texts = columns.flatMap(textsOf);
  const others = texts.filter((text) => text !== 'NA' && !OTHER_BLANKS.test(text));
  const codes = others.filter((text) => CODES.test(text)).flatMap((text) => text.split(/\W+/));
  if (codes.some((code) => REGIONS.has(code))) return 'value';
  if (codes.length === 0 || codes.length < 0.8 * others.length || !codes.every(isCountry)) return 'blank';

  // A file has one way to write a blank.
  if (tables.some(writesNaForBlank)) return 'blank';
  const hasOtherBlanks = (table: NodeTable): boolean =>
    [...table.columns.values()].some(
      (column) => columns.includes(column) && holdsNa(column) && column.counts(table.liveRows())[0] > 0,
    );
  return texts.some((text) => OTHER_BLANKS.test(text)) || tables.some(hasOtherBlanks) ? 'value' : 'ambiguous';
}

export function ambiguousNa(column: string): InputError {
  return new InputError({
    code: 'ambiguous-blank',
    problem: `Column "${column}" holds countries' codes, so "NA" may be Namibia or a blank.`,
    fix: 'Give the model "missing": [] if it is Namibia, or "missing": ["NA"] if it is a blank.',
  });
}
