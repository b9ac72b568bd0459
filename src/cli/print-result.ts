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
  const text = (json ? records.map((record) => JSON.stringify(record)) : lines).map((line) => `${line}\n`).join('');
  await withOutput(output, (write) => write(text));
}
