import { InputError } from '../core/errors.js';
import { formatInName } from '../files/write/formats.js';
import { withOutput } from '../files/write/output.js';
import type { Context } from './context.js';
import type { Flags } from './flags.js';

/** Prints a small result: `records` with --json, one a line, and otherwise `lines`, which must be safe for a terminal. */
export async function printResult(
  { messages }: Context,
  { json, output }: Flags,
  records: readonly unknown[],
  lines: readonly string[],
): Promise<void> {
  messages.clearProgress();
  const named = formatInName(output ?? '');
  if (named && !named.startsWith('json')) {
    const problem = `${output} is named as ${named}, but this result is text or JSON.`;
    throw new InputError({ code: 'format-unlike-name', problem, fix: 'End its name in .txt or .json.' });
  }
  // A model's lines are JSON already.
  const asRecords = json || named === 'jsonl' || (named === 'json' && lines[0]?.[0] !== '{');
  const text = (asRecords ? records.map((record) => JSON.stringify(record)) : lines)
    .map((line) => `${line}\n`)
    .join('');
  await withOutput(output, (write) => write(text));
}
