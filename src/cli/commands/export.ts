import type { Command } from 'commander';
import { withOutput } from '../../files/write/output.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { addListFlags, type ListFlags, printLists } from '../print-lists.js';
import { withGroup } from '../with-database.js';

export function addExport(program: Command, context: Context): void {
  const command = program
    .command('export')
    .summary('Print all the lists of a group.')
    .description('Prints all the published lists of one side, from one cycle, in the order of their ids.')
    .argument('<GROUP>', 'The name of the group.');
  addListFlags(command)
    .addHelpText('after', examples('export mentoring -o matches.csv', 'export mentoring --side right --format jsonl'))
    .action((name: string) => {
      const flags = flagsOf<ListFlags>(command);
      return withOutput(flags.output, (write) =>
        withGroup(command, name, context, async (group) => {
          const lists = await group.openLists({ side: flags.side, ...callOptions(context) });
          await printLists(lists, write, flags, context);
        }),
      );
    });
}
