import { type Command, Option } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { ExclusionOptions } from '../../library/api/exclusions.js';
import { callOptions, type Context } from '../context.js';
import { addDirectionFlags, time } from '../exclusion-flags.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { count } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

export function addExclude(program: Command, context: Context): void {
  const command = addDirectionFlags(addReadFlags(program.command('exclude'), 1))
    .summary("Bar pairs from each other's lists.")
    .description('Bars pairs. They leave the lists at once; the next cycle fills the gaps.')
    .argument('<GROUP>', 'The name of the group.')
    .argument('<PAIRS>', 'A table whose first two columns are a left id and a right id.')
    .option('--reason <REASON>', 'Why they are barred. A pair is barred while it has any reason.')
    .addOption(
      new Option('--expires-at <TIME>', 'When the exclusions end. (default: never)').argParser(time).conflicts('undo'),
    )
    .option('--undo', 'Lift the exclusions that have this reason, or none, and this direction.')
    .addHelpText(
      'after',
      examples(
        'exclude mentoring already-met.csv',
        'exclude mentoring already-met.csv --undo',
        'exclude dating seen.csv --one-way --reason seen --expires-at 2030-01-31',
      ),
    )
    .action(async (name: string, pairs: string) => {
      const flags = flagsOf<{ undo?: boolean } & ExclusionOptions>(command);
      const result = await withGroup(command, name, context, (group) =>
        group[flags.undo ? 'allow' : 'exclude'](pairs, {
          ...readOptionsOf(command),
          ...callOptions(context),
          reason: flags.reason,
          hiddenFrom: flags.hiddenFrom,
          expiresAt: flags.expiresAt,
        }),
      );
      const sentence = `${name}: ${count(result.changed, 'pair')} ${flags.undo ? 'allowed again' : 'newly excluded'}.`;
      await printResult(context, flags, [result], [terminalText(sentence)]);
    });
}
