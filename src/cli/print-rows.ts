import { type Command, Option } from 'commander';
import { cellText } from '../core/cell.js';
import { InputError } from '../core/errors.js';
import { FILE_FORMATS, type FileFormat, formatOfFile } from '../files/write/formats.js';
import { isStandardOutput, type Write } from '../files/write/output.js';
import type { ResultRow, Rows } from '../files/write/rows.js';
import type { FileOptions } from '../library/api/files.js';
import type { Context } from './context.js';
import { type Flags, outputFlag } from './flags.js';
import { shortened, tableLines } from './terminal/table.js';
import { count, score } from './terminal/words.js';

/** More would only scroll by. */
const TERMINAL_ROWS = 1000;
const VALUE_WIDTH = 40;
const SHORT_NAMES = new Map([
  ['reference_id', 'id'],
  ['matched_reference_id', 'match'],
  ['compatibility_score', 'score'],
]);

export type ResultFlags = Flags & FileOptions;

/** For a command whose result is rows of pairs. */
export function addResultFlags(command: Command): Command {
  return command
    .addOption(outputFlag())
    .addOption(
      new Option('--format <FORMAT>', "The default follows -o's name, or is CSV, or a table on a terminal.").choices(
        FILE_FORMATS,
      ),
    )
    .option(
      '--with <COLUMN>',
      'Add this column of each node and of its partner. Repeat it for more.',
      (name: string, names?: string[]) => [...(names ?? []), name],
    )
    .option('--verbatim', 'In CSV, put no apostrophe before text that a spreadsheet would run.');
}

/** Ask before the work too, so that a wrong name is refused at once. */
export function formatOf({ format, json, output }: ResultFlags): FileFormat | 'table' {
  const wanted = format ?? (json ? 'jsonl' : undefined);
  if (!isStandardOutput(output)) return formatOfFile(output, wanted);
  if (!process.stdout.isTTY) return wanted ?? 'csv';
  if (wanted !== 'xlsx') return wanted ?? 'table';
  throw new InputError({
    code: 'bad-argument',
    problem: 'A terminal cannot show a workbook.',
    fix: 'Add -o FILE.xlsx.',
  });
}

/** The first rows as a table for a terminal. An id that is the same as the one above it is left blank. */
export async function printRows({ columns, batches }: Rows, write: Write, { messages }: Context): Promise<void> {
  const rows: ResultRow[] = [];
  let total = 0;
  for await (const batch of batches) {
    total += batch.length;
    rows.push(...batch.slice(0, TERMINAL_ROWS - rows.length));
  }
  const header = columns.map(
    ({ name, kind }) => (kind === 'score' || kind === 'count' ? '>' : '') + (SHORT_NAMES.get(name) ?? name),
  );
  const texts = rows.map((row, at) =>
    row.map((cell, i) => {
      if (typeof cell === 'number') return columns[i].kind === 'score' ? score(cell) : String(cell);
      if (i === 0 && cell === rows[at - 1]?.[0]) return '';
      return columns[i].kind === 'id' ? cellText(cell) : shortened(cellText(cell), VALUE_WIDTH);
    }),
  );
  messages.clearProgress();
  if (total > 0) await write(`${tableLines(header, texts).join('\n')}\n`);
  if (total > rows.length)
    messages.sayAlways(`These are the first ${count(rows.length)} of ${count(total, 'row')}. For all, add -o FILE.`);
}
