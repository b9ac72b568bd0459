import type { Command } from 'commander';
import { untilAborted } from '../../core/abort.js';
import { InputError } from '../../core/errors.js';
import { isStandardOutput, withOutput } from '../../files/write/output.js';
import { checkPaths } from '../check-paths.js';
import { callOptions, type Context } from '../context.js';
import {
  addModelFlags,
  examples,
  flagsOf,
  type ModelFlags,
  modelOptionsOf,
  settingFlag,
  settingsOf,
} from '../flags.js';
import { addResultFlags, formatOf, printRows, type ResultFlags } from '../print-rows.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { linkingLines } from '../terminal/linking-summary.js';

interface LinkFlags extends ModelFlags, ResultFlags {
  exclude?: string;
  keep?: string;
  previous?: string[];
}

export function addLink(program: Command, context: Context): void {
  const command = program
    .command('link')
    .summary('Decide which rows are the same thing.')
    .usage('[options] <LEFT> [RIGHT]')
    .description(
      'Links each row of LEFT to the row of RIGHT that is the same thing, if there is one; without RIGHT, puts duplicates in clusters. It needs no labels and no threshold, its preset is linkage, and -k plays no part.',
    )
    .argument('[LEFT]', 'CSV, TSV, JSON, JSON Lines, xlsx or Parquet; - for standard input.')
    .argument('[RIGHT]', 'The other side, if there are two.');
  addReadFlags(addResultFlags(addModelFlags(command)))
    .option('--exclude <PAIRS>', 'A table of pairs that are not the same thing: a left id, then a right id.')
    .option('--keep <PAIRS>', 'A table of pairs that are the same thing, whatever they score.')
    .option('--previous <OLD CLUSTERS...>', 'An earlier file and its result, whose clusters keep their names.')
    .addOption(settingFlag('memoryBudget'))
    .addHelpText(
      'after',
      examples(
        'link ours.csv theirs.xlsx --with name -o links.xlsx',
        'link may.csv -o may-clusters.csv',
        'link june.csv --previous may.csv may-clusters.csv -o june-clusters.csv',
      ),
    )
    .action(() => linkFiles(command, context));
}

async function linkFiles(command: Command, context: Context): Promise<void> {
  const { signal, onNote, messages } = context;
  const flags = flagsOf<LinkFlags>(command);
  const { threads, memoryBudget } = settingsOf(command);
  // The flag takes every word after it, so the file itself may stand among them.
  const [rows, clusters, ...others] = flags.previous ?? [];
  const [left, right, extra] = [...command.args, ...others];
  if (left === undefined || extra !== undefined || (rows !== undefined && clusters === undefined)) {
    throw new InputError({
      code: 'bad-argument',
      problem: flags.previous ? '--previous takes two files, beside the one to link.' : 'There is nothing to link.',
      fix: 'Give LEFT [RIGHT], or FILE --previous OLD CLUSTERS.',
    });
  }
  checkPaths([left, right, rows, clusters, flags.model, flags.exclude, flags.keep], flags.output);
  const format = formatOf(flags);
  const { runLinking } = await import('../../library/linking/link-tables.js');
  const { linkBytes, linkRows } = await import('../../library/results/link-rows.js');

  await withOutput(flags.output, async (write) => {
    const shown = await runLinking({
      left,
      right,
      previous: flags.previous && { rows, clusters },
      exclusions: flags.exclude,
      keep: flags.keep,
      with: flags.with,
      threads,
      memoryBytes: memoryBudget * 2 ** 20,
      ...modelOptionsOf(flags),
      ...readOptionsOf(command),
      ...callOptions(context),
    });
    const layout = { with: flags.with, verbatim: flags.verbatim, signal, onNote };
    if (format === 'table') await printRows(await linkRows(shown, layout), write, context);
    else {
      if (isStandardOutput(flags.output)) messages.clearProgress();
      for await (const piece of linkBytes(shown, { ...layout, format })) await untilAborted(write(piece), signal);
    }
    signal.throwIfAborted();
    messages.say(linkingLines(shown.result).join('\n'));
  });
}
