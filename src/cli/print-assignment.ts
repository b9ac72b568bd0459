import { untilAborted } from '../core/abort.js';
import { isStandardOutput, type Write } from '../files/write/output.js';
import type { AssignmentSummary } from '../library/api/assignment.js';
import { assignmentBytes, assignmentRows, type ShownAssignment } from '../library/results/assignment-rows.js';
import type { Context } from './context.js';
import { formatOf, printRows, type ResultFlags } from './print-rows.js';
import { assignmentLines } from './terminal/assignment-summary.js';

/** Writes every row, then says how the assignment turned out. */
export async function printAssignment(
  shown: ShownAssignment,
  summary: AssignmentSummary,
  write: Write,
  flags: ResultFlags,
  context: Context,
): Promise<void> {
  const { signal, onNote, messages } = context;
  const format = formatOf(flags);
  const options = { with: flags.with, verbatim: flags.verbatim, signal, onNote };
  if (format === 'table') await printRows(await assignmentRows(shown, options), write, context);
  else {
    if (isStandardOutput(flags.output)) messages.clearProgress();
    for await (const piece of assignmentBytes(shown, { ...options, format })) await untilAborted(write(piece), signal);
  }
  signal.throwIfAborted();
  messages.say(assignmentLines(summary).join('\n'));
}
