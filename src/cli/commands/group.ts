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
    .usage('create|set|try|rollback|list|drop|exclusions|feed|changes')
    .summary('Create, list or drop groups; set, try or roll back a model.')
    .description('A group is the nodes that are matched together, under one model. `import` makes one too.')
    .addHelpText(
      'after',
      examples('group list --domain acme', 'group try mentoring --model new.json', 'group drop mentoring --yes'),
    );

  const create = groups
    .command('create')
    .description('Make an empty group, for `follow` or SQL to fill. One that is there already is left as it is.')
    .argument('<GROUP>', 'The name of the group.')
    .option('--model <FILE>', 'The model, as JSON. What it leaves open is inferred or fitted.')
    .action(async (name: string) => {
      const flags = flagsOf<{ model?: string }>(create);
      const { created } = await withGroup(create, name, context, (group) => group.create(flags.model));
      const sentence = `${name}: ${created ? 'created' : 'there already'}.`;
      await printResult(context, flags, [{ name, created }], [terminalText(sentence)]);
    });

  const set = groups
    .command('set')
    .description('Give a group another model. Its next cycle makes every list anew.')
    .argument('<GROUP>', 'The name of the group.')
    .requiredOption('--model <FILE>', 'The model, as JSON.')
    .action(async (name: string) => {
      const flags = flagsOf<{ model: string }>(set);
      const { modelChanged } = await withGroup(set, name, context, async (group) => {
        // A misspelt name must not make a group.
        await group.status();
        return group.setModel(flags.model);
      });
      const sentence = `${name}: ${modelChanged ? 'its next cycle uses the new model' : 'its lists need no change'}.`;
      await printResult(context, flags, [{ name, modelChanged }], [terminalText(sentence)]);
    });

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
