import type { Command } from 'commander';
import { withOutput } from '../../files/write/output.js';
import { addAssignFlags, assignChoicesOf, type AssignFlags } from '../assign-flags.js';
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
  sideFlag,
} from '../flags.js';
import { printAssignment } from '../print-assignment.js';
import { addResultFlags, formatOf, type ResultFlags } from '../print-rows.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';

interface FileFlags extends AssignFlags, ModelFlags, ResultFlags {
  exclude?: string;
  explain?: boolean;
}

export function addAssign(program: Command, context: Context): void {
  const command = program
    .command('assign')
    .summary('Decide who is paired with whom, under capacities.')
    .description(
      'Gives each row of LEFT a partner in RIGHT, and no row more than its maximum; without RIGHT, pairs the rows with each other. Any pair that the rules and the threshold allow may be chosen: -k plays no part.',
    )
    .argument('<LEFT>', 'CSV, TSV, JSON, JSON Lines, xlsx or Parquet; - for standard input.')
    .argument('[RIGHT]', 'The other side, if there are two.');
  addReadFlags(addResultFlags(addModelFlags(addAssignFlags(command))))
    .addOption(sideFlag('By whose nodes to list the pairs.'))
    .option('--exclude <PAIRS>', 'A table of pairs that are never made: a left id, then a right id.')
    .option('--explain', "Add each field's similarity as a column.")
    .addOption(settingFlag('memoryBudget'))
    .addHelpText(
      'after',
      examples(
        'assign mentees.csv mentors.csv --right-max capacity -o pairs.xlsx',
        'assign papers.csv reviewers.csv --left-max 3 --right-min 2 --goal fair',
        'assign people.csv --odd trio --exclude last-round.csv',
      ),
    )
    .action((left: string, right: string | undefined) => assignFiles(command, left, right, context));
}

async function assignFiles(command: Command, left: string, right: string | undefined, context: Context): Promise<void> {
  const flags = flagsOf<FileFlags>(command);
  const { threads, memoryBudget } = settingsOf(command);
  checkPaths([left, right, flags.model, flags.exclude, flags.keep], flags.output);
  formatOf(flags);
  const { runAssignment } = await import('../../library/assignment/assign-tables.js');

  await withOutput(flags.output, async (write) => {
    const run = await runAssignment({
      left,
      right,
      exclusions: flags.exclude,
      side: flags.side,
      with: flags.with,
      explain: flags.explain,
      threads,
      memoryBytes: memoryBudget * 2 ** 20,
      ...assignChoicesOf(flags),
      ...modelOptionsOf(flags),
      ...readOptionsOf(command),
      ...callOptions(context),
    });
    await printAssignment(run, run.summary, write, flags, context);
  });
}
