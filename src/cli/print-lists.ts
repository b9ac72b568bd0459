import { setImmediate } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import type { ListStream } from '../library/api/runs.js';
import { type ListChunk, SCORE_UNIT } from '../lists/chunk.js';
import { ListEncoder } from '../files/write/list-encoder.js';
import { isStandardOutput, type Write } from '../files/write/output.js';
import type { Context } from './context.js';
import { type Flags, outputFlag, sideFlag } from './flags.js';
import { summaryLines } from './terminal/summary.js';
import { tableLines } from './terminal/table.js';
import { count, score } from './terminal/words.js';

/** More would only scroll by. */
const TERMINAL_ROWS = 1000;

export interface ListFlags extends Flags {
  format?: 'csv' | 'jsonl';
  verbatim?: boolean;
}

export interface ExtraColumns {
  names: readonly string[];
  valuesOf(chunk: ListChunk): Float64Array[];
}

export function addListFlags(command: Command): Command {
  return command
    .addOption(sideFlag('Whose lists to print.'))
    .addOption(outputFlag())
    .addOption(
      new Option('--format <FORMAT>', 'The default is CSV, or a table on a terminal.').choices(['csv', 'jsonl']),
    )
    .option('--verbatim', 'In CSV, put no apostrophe before text that a spreadsheet would run.');
}

/** Writes every list, then says how they turned out. Closes `lists`. */
export async function printLists(
  lists: ListStream,
  write: Write,
  flags: ListFlags,
  context: Context,
  extra?: ExtraColumns,
): Promise<void> {
  try {
    const format = formatOf(flags, context);
    if (format === 'table') await writeTable(lists, write, context, extra);
    else await writeBytes(lists, write, { ...flags, format }, context, extra);
    context.signal.throwIfAborted();
    context.messages.say(summaryLines(lists.summary()).join('\n'));
  } finally {
    await lists.close();
  }
}

function formatOf({ format, json, output }: ListFlags, { onNote }: Context): 'csv' | 'jsonl' | 'table' {
  if (format) return format;
  if (json) return 'jsonl';
  if (isStandardOutput(output)) return process.stdout.isTTY ? 'table' : 'csv';
  if (/\.(?:jsonl|ndjson)$/i.test(output)) return 'jsonl';
  if (/\.(?:json|tsv|xlsx?|parquet|gz)$/i.test(output))
    onNote({
      level: 'warning',
      code: 'format-unlike-name',
      message: `${output} will hold CSV, in spite of its name. --format takes csv or jsonl.`,
    });
  return 'csv';
}

async function writeBytes(
  { ownerIds, partnerIds, chunks }: ListStream,
  write: Write,
  { format, verbatim, output }: ListFlags & Required<Pick<ListFlags, 'format'>>,
  { signal, onNote, messages }: Context,
  extra?: ExtraColumns,
): Promise<void> {
  const encoder = new ListEncoder({ format, ownerIds, partnerIds, extraColumns: extra?.names, verbatim, onNote });
  const sharesTerminal = isStandardOutput(output) && process.stdout.isTTY;
  if (sharesTerminal) messages.clearProgress();
  await write(encoder.header);
  for await (const chunk of chunks) {
    if (sharesTerminal) messages.clearProgress();
    for (const piece of encoder.encode(chunk, extra?.valuesOf(chunk))) await unlessAborted(write(piece), signal);
    // Neither a small search nor a write to a file gives the event loop a turn, in which to notice Ctrl-C.
    await setImmediate(undefined, { signal });
  }
}

async function writeTable(lists: ListStream, write: Write, { messages }: Context, extra?: ExtraColumns): Promise<void> {
  const rows: string[][] = [];
  let total = 0;
  for await (const chunk of lists.chunks) {
    total += chunk.offsets[chunk.owners.length] - chunk.offsets[0];
    if (rows.length < TERMINAL_ROWS) addRows(rows, lists, chunk, extra?.valuesOf(chunk) ?? []);
  }
  const header = ['id', 'match', '>score', '>rank', ...(extra?.names ?? []).map((name) => `>${name}`)];
  messages.clearProgress();
  if (total > 0) await write(`${tableLines(header, rows).join('\n')}\n`);
  if (total > rows.length)
    messages.sayAlways(`These are the first ${count(rows.length)} of ${count(total, 'row')}. For all, add -o FILE.`);
}

function addRows(rows: string[][], lists: ListStream, chunk: ListChunk, extras: Float64Array[]): void {
  const { owners, offsets, partners, scores } = chunk;
  for (let list = 0; list < owners.length && rows.length < TERMINAL_ROWS; list++)
    for (let entry = offsets[list], rank = 1; entry < offsets[list + 1]; entry++, rank++)
      rows.push([
        rank === 1 ? lists.ownerIds[owners[list]] : '',
        lists.partnerIds[partners[entry]],
        score(scores[entry] / SCORE_UNIT),
        String(rank),
        ...extras.map((values) => score(values[entry])),
      ]);
}

/** A write waits for as long as its reader does. */
function unlessAborted(writing: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void writing.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
