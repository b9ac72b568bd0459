import { InputError } from '../core/errors.js';
import { terminalText } from '../core/terminal-text.js';
import type { Context } from './context.js';
import type { Flags } from './flags.js';

/** Returns only if the user agrees to `loss`, by --yes or when asked. */
export async function confirm(loss: string, { yes }: Flags, { messages, signal }: Context): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY || process.stdin.readableEnded)
    throw new InputError({
      code: 'not-confirmed',
      problem: `${loss} Nothing was changed.`,
      fix: 'To go ahead, run it again with --yes.',
    });

  messages.clearProgress();
  const { createInterface } = await import('node:readline');
  // With `terminal` off, Ctrl-C stays a signal.
  const answers = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${terminalText(loss)} Go ahead? [y/N] `);
  const answer = await new Promise<string>((resolve) => answers.once('line', resolve).once('close', () => resolve('')));
  answers.close();
  if (!/^y(?:es)?$/i.test(answer.trim()))
    throw new InputError({
      code: 'not-confirmed',
      problem: 'Nothing was changed.',
      fix: 'To go ahead, answer y, or add --yes.',
    });
}
