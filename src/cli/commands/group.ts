import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import { confirm } from '../confirm.js';
import type { Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { count } from '../terminal/words.js';
import { withGroup } from '../with-database.js';
import { addExclusions } from './group-exclusions.js';
import { addFeed } from './group-feed.js';
import { addModelCommands } from './group-model.js';
import { printGroups } from './status.js';

export function addGroup(program: Command, context: Context): void {
  const groups = program
    .command('group')
    .usage('list|drop|exclusions|feed|changes')
    .summary('List or drop groups; try or roll back a model.')
    .description('A group is the nodes that are matched together, under one model. `import` makes one.')
    .addHelpText(
      'after',
      examples('group list --domain acme', 'group try mentoring --model new.json', 'group drop mentoring --yes'),
    );

  const list: Command = groups
    .command('list')
    .description('List the groups of the domain.')
    .action(() => printGroups(list, context));

  addExclusions(groups, context);
  addFeed(groups, context);

  addModelCommands(groups, context);

  const drop = groups
    .command('drop')
    .description('Delete a group, with its nodes and lists.')
    .argument('<GROUP>', 'The name of the group.')
    .option('-y, --yes', 'Do not ask first.')
    .action(async (name: string) => {
      const flags = flagsOf(drop);
      await withGroup(drop, name, context, async (group) => {
        const { left, right } = (await group.status()).nodes;
        await confirm(
          `This would delete the group "${name}", with its ${count(left + right, 'node')}.`,
          flags,
          context,
        );
        await group.drop();
      });
      await printResult(context, flags, [{ name, dropped: true }], [terminalText(`${name}: dropped.`)]);
    });
}
