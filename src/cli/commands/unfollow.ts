import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { withGroup } from '../with-database.js';

export function addUnfollow(program: Command, context: Context): void {
  const command = program
    .command('unfollow')
    .summary('Remove the triggers that `follow` made.')
    .description('Removes the triggers and functions that `follow` made. The nodes and exclusions stay as they are.')
    .argument('<GROUP>', 'The name of the group.')
    .argument('[RELATION]', 'One of the tables or views that it follows. Without it, all.')
    .addHelpText('after', examples('unfollow members', 'unfollow members likes'))
    .action(async (name: string, relation: string | undefined) => {
      const options = { relation, ...callOptions(context) };
      const result = await withGroup(command, name, context, (group) => group.unfollow(options));
      const what =
        result.unfollowed.length > 0 ? `no longer follows ${result.unfollowed.join(', ')}` : 'follows nothing';
      await printResult(context, flagsOf(command), [result], [terminalText(`${name}: ${what}.`)]);
    });
}
