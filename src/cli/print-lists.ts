import type { Command } from 'commander';
import { untilAborted } from '../core/abort.js';
import { isStandardOutput, type Write } from '../files/write/output.js';
import type { ListStream } from '../library/api/runs.js';
import { listBytes } from '../library/results/list-file.js';
import { type ExtraColumns, listRows } from '../library/results/list-rows.js';
import type { Context } from './context.js';
import { sideFlag } from './flags.js';
import { addResultFlags, formatOf, printRows, type ResultFlags } from './print-rows.js';
import { summaryLines } from './terminal/summary.js';

export function addListFlags(command: Command): Command {
  return addResultFlags(command.addOption(sideFlag('Whose lists to print.')));
}

/** Writes every list, then says how they turned out. Closes `lists`. */
export async function printLists(
  lists: ListStream,
  write: Write,
  flags: ResultFlags,
  context: Context,
  extra?: ExtraColumns,
): Promise<void> {
  const { signal, onNote, messages } = context;
  try {
    const format = formatOf(flags);
    const options = { with: flags.with, verbatim: flags.verbatim, extra, signal, onNote };
    if (format === 'table') await printRows(await listRows(lists, options), write, context);
    else {
      for await (const piece of listBytes(lists, { ...options, format })) {
        if (isStandardOutput(flags.output) && process.stdout.isTTY) messages.clearProgress();
        // A write waits for as long as its reader does.
        await untilAborted(write(piece), signal);
      }
    }
    signal.throwIfAborted();
    messages.say(summaryLines(lists.summary()).join('\n'));
  } finally {
    await lists.close();
  }
}
