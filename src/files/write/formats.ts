import { extname } from 'node:path';
import { InputError } from '../../core/errors.js';

export const MEDIA_TYPES = {
  csv: 'text/csv; charset=utf-8',
  jsonl: 'application/x-ndjson',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
} as const;

export type FileFormat = keyof typeof MEDIA_TYPES;

export const FILE_FORMATS = Object.keys(MEDIA_TYPES) as [FileFormat, ...FileFormat[]];

/** The endings that promise a format. Any other, such as `.txt`, may hold anything. */
const PROMISING =
  /^(?:csv|jsonl?|xls[xmb]?|tsv|tab|ods|numbers|parquet|arrow|feather|xml|html?|pdf|docx?|ya?ml|sqlite|gz|zip|zst|xz|bz2)$/;

/** The format that a file's name says, if it says one. */
export function formatInName(path: string): string | undefined {
  const ending = extname(path).slice(1).toLowerCase().replace('ndjson', 'jsonl');
  return PROMISING.test(ending) ? ending : undefined;
}

/** The format to write a file in: the one that its name says, or else `wanted`. They may not differ. */
export function formatOfFile(path: string, wanted: FileFormat | undefined): FileFormat {
  const named = formatInName(path) ?? wanted ?? 'csv';
  const format = FILE_FORMATS.find((known) => known === named);
  if (format && format === (wanted ?? format)) return format;
  throw new InputError({
    code: 'format-unlike-name',
    problem: `${path} is named as ${named}, ${format ? `but ${wanted} was asked for` : 'which cannot be written'}.`,
    fix: `End its name in ${(wanted ? [wanted] : FILE_FORMATS).map((ending) => `.${ending}`).join(' or ')}.`,
  });
}
