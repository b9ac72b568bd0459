import type { Command } from 'commander';
import type { HiddenFrom } from '../../core/exclusion.js';
import { withOutput } from '../../files/write/output.js';
import { checkPaths } from '../check-paths.js';
import { callOptions, type Context } from '../context.js';
import { addDirectionFlags } from '../exclusion-flags.js';
import {
  addModelFlags,
  examples,
  flagsOf,
  type ModelFlags,
  modelOptionsOf,
  settingFlag,
  settingsOf,
} from '../flags.js';
import { addListFlags, printLists } from '../print-lists.js';
import { formatOf, type ResultFlags } from '../print-rows.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { balanceHint } from '../terminal/summary.js';

interface MatchFlags extends ModelFlags, ResultFlags {
  exclude?: string;
  hiddenFrom?: HiddenFrom;
  explain?: boolean;
}

export function addMatch(program: Command, context: Context): void {
  const command = program
    .command('match')
    .summary('List the best matches of every row.')
    .description(
      'Lists the best matches of every row of LEFT: among the other rows, or among those of RIGHT. Stores nothing.',
    )
    .argument('<LEFT>', 'CSV, TSV, JSON, JSON Lines, xlsx or Parquet; - for standard input.')
    .argument('[RIGHT]', 'The other side, if there are two.');
  addReadFlags(addListFlags(addModelFlags(command))).option(
    '--exclude <PAIRS>',
    'A table of pairs that are never listed: a left id, then a right id.',
  );
  addDirectionFlags(command)
    .option('--explain', "Add each field's similarity as a column.")
    .addOption(settingFlag('memoryBudget'))
    .addHelpText(
      'after',
      examples(
        'match people.csv -k 10',
        'match mentees.csv mentors.csv --model model.json -o matches.csv',
        'match mentees.csv mentors.csv -k 5 -o matches.xlsx',
        'match ours.xlsx theirs.csv --preset linkage -k 5 --explain',
      ),
    )
    .action((left: string, right: string | undefined) => match(command, left, right, context));
}

async function match(command: Command, left: string, right: string | undefined, context: Context): Promise<void> {
  const flags = flagsOf<MatchFlags>(command);
  const { threads, memoryBudget } = settingsOf(command);
  checkPaths([left, right, flags.model, flags.exclude], flags.output);
  formatOf(flags);
  const { startMatch } = await import('../../library/start-match.js');

  await withOutput(flags.output, async (write) => {
    const run = await startMatch({
      left,
      right,
      exclusions: flags.exclude,
      hiddenFrom: flags.hiddenFrom,
      side: flags.side,
      threads,
      memoryBytes: memoryBudget * 2 ** 20,
      ...modelOptionsOf(flags),
      ...readOptionsOf(command),
      ...callOptions(context),
    });
    await printLists(run, write, flags, context, flags.explain ? run.similarities : undefined);
    if (!run.isBalanced) for (const hint of balanceHint(run.summary())) context.messages.say(hint);
  });
}
