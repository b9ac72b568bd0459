import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.js';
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
import { withGroup } from '../with-database.js';

/** A stored group has its own model and exclusions, and its rows are those of the left nodes. */
const FOR_FILES = [
  'model',
  'preset',
  'id',
  'rightId',
  'duplicates',
  'topK',
  'threshold',
  'search',
  'exclude',
  'explain',
  'side',
  'rightSheet',
];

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
    .argument('[LEFT]', 'CSV, TSV, JSON, JSON Lines, xlsx or Parquet; - for standard input.')
    .argument('[RIGHT]', 'The other side, if there are two.');
  addReadFlags(addResultFlags(addModelFlags(addAssignFlags(command))))
    .addOption(sideFlag('By whose nodes to list the pairs.'))
    .option('--exclude <PAIRS>', 'A table of pairs that are never made: a left id, then a right id.')
    .option('--explain', "Add each field's similarity as a column.")
    .addOption(
      new Option('--group <GROUP>', 'Assign a stored group, in place of files, and publish the result.').conflicts(
        FOR_FILES,
      ),
    )
    .option('--keep-current', 'With --group: keep the standing pairs that are still allowed, and place the rest.')
    .option('--round <NAME>', 'With --group: bar these pairs from later rounds. A name that was used gives that round.')
    .addOption(settingFlag('memoryBudget'))
    .addHelpText(
      'after',
      examples(
        'assign mentees.csv mentors.csv --right-max capacity -o pairs.xlsx',
        'assign papers.csv reviewers.csv --left-max 3 --right-min 2 --goal fair',
        'assign people.csv --odd trio --exclude last-round.csv',
        'assign --group coffee --odd trio --round week-12',
      ),
    )
    .action((left: string | undefined, right: string | undefined) => {
      const { group } = flagsOf<{ group?: string }>(command);
      if (group === undefined && left !== undefined) return assignFiles(command, left, right, context);
      if (group !== undefined && left === undefined) return assignGroup(command, group, context);
      throw new InputError({
        code: 'bad-argument',
        problem: group === undefined ? 'There is nothing to assign.' : 'Both a file and a stored group are given.',
        fix: 'Give LEFT [RIGHT], or else --group GROUP.',
      });
    });
}

async function assignGroup(command: Command, name: string, context: Context): Promise<void> {
  const flags = flagsOf<AssignFlags & ResultFlags & Pick<ModelFlags, 'strict'>>(command);
  checkPaths([flags.keep], flags.output);
  const format = formatOf(flags);
  const options = {
    with: flags.with,
    format: format === 'table' ? undefined : format,
    strict: flags.strict,
    ...assignChoicesOf(flags),
    ...readOptionsOf(command),
    ...callOptions(context),
  };
  await withOutput(flags.output, async (write) => {
    const { shown, published } = await withGroup(command, name, context, (group) => group.assignAndOpen(options));
    await printAssignment(shown, published.summary, write, flags, context);
  });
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
