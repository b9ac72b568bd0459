import type { Command } from 'commander';
import { LIMITS } from '../../core/limits.js';
import { withOutput } from '../../files/write/output.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, wholeNumber } from '../flags.js';
import { addListFlags, printLists } from '../print-lists.js';
import { formatOf, type ResultFlags } from '../print-rows.js';
import { withGroup } from '../with-database.js';

export function addExport(program: Command, context: Context): void {
  const command = program
    .command('export')
    .summary('Print all the lists of a group.')
    .description('Prints all the published lists of one side, from one cycle, in the order of their ids.')
    .argument('<GROUP>', 'The name of the group.');
  addListFlags(command)
    .option('-k, --top-k <N>', 'At most this many matches in a list.', wholeNumber(1, LIMITS.topK))
    .addHelpText(
      'after',
      examples(
        'export mentoring -o matches.csv',
        'export mentoring -k 5 -o matches.xlsx',
        'export mentoring --side right --format jsonl',
      ),
    )
    .action((name: string) => {
      const flags = flagsOf<ResultFlags & { topK?: number }>(command);
      const format = formatOf(flags);
      const wanted = {
        side: flags.side,
        limit: flags.topK,
        with: flags.with,
        format: format === 'table' ? undefined : format,
      };
      return withOutput(flags.output, (write) =>
        withGroup(command, name, context, async (group) => {
          const lists = await group.openLists({ ...wanted, ...callOptions(context) });
          await printLists(lists, write, flags, context);
        }),
      );
    });
}
