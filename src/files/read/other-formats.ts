import { InputError } from '../../core/errors.js';
import { badEncoding } from './decode-text.js';

/** Files that people mistake for tables, by their first bytes in hex. */
const OTHER_FORMATS: [magic: string, name: string][] = [
  ['d0cf11e0', 'an old .xls workbook, or one with a password'],
  ['25504446', 'a PDF'],
  ['89504e47', 'an image'],
  ['ffd8ff', 'an image'],
  ['53514c6974652066', 'an SQLite database'],
  ['4152524f5731', 'an Arrow file'],
  ['28b52ffd', 'compressed with zstd'],
  ['fd377a585a', 'compressed with xz'],
  ['425a683931', 'compressed with bzip2'],
  ['377abcaf', 'a 7z archive'],
  ['1f8b', 'gzipped twice'],
];

export function refuseOtherFormats(name: string, head: Buffer): void {
  const start = head.toString('hex', 0, 8);
  const other = OTHER_FORMATS.find(([magic]) => start.startsWith(magic));
  if (other) throw unknownFormat(name, other[1]);
}

export function refuseOtherText(name: string, text: string): void {
  const start = text.slice(0, 2048);
  if (/^\s*<(?:\?xml|!doctype|html|table)\b/i.test(start)) throw unknownFormat(name, 'HTML or XML');
  // oxlint-disable-next-line no-control-regex
  if (new Set(start.match(/[\0-\x08\x0e-\x1f]/g)).size > 12) throw unknownFormat(name, 'not text');
  if (/^.*\0.\0/.test(start))
    throw badEncoding(`${name} may be UTF-16 with no byte order mark: its first line is full of NULs.`);
}

function unknownFormat(name: string, what: string): InputError {
  return new InputError({
    code: 'unknown-format',
    problem: `${name} is ${what}, so it cannot be read as a table.`,
    fix: 'Save the table as CSV, TSV, JSON, JSON Lines, xlsx or Parquet. Text may be gzipped.',
  });
}
