import { Argument, type Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { ListChange } from '../../library/api/feed.js';
import type { Context } from '../context.js';
import { flagsOf, wholeNumber } from '../flags.js';
import { printResult } from '../print-result.js';
import { withGroup } from '../with-database.js';

export function addFeed(groups: Command, context: Context): void {
  const feed = groups
    .command('feed')
    .description('Record, or stop recording, the partners that each cycle adds to lists and removes from them.')
    .argument('<GROUP>', 'The name of the group.')
    .addArgument(new Argument('[STATE]', 'Without it, says which it is.').choices(['on', 'off']))
    .action(async (name: string, state: string | undefined) => {
      const { on, latest } = await withGroup(feed, name, context, (group) =>
        state ? group.setFeed(state === 'on') : group.changes({ limit: 1 }),
      );
      const sentence = `${name}: the feed is ${on ? 'on' : 'off'}, at position ${latest}.`;
      await printResult(context, flagsOf(feed), [{ on, latest }], [terminalText(sentence)]);
    });

  const changes = groups
    .command('changes')
    .description('Print the feed, oldest first: a position, a node, and the partners that its list gained and lost.')
    .argument('<GROUP>', 'The name of the group.')
    .option('--after <POSITION>', 'Only the changes after this one.', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action(async (name: string) => {
      const flags = flagsOf<{ after?: number }>(changes);
      await withGroup(changes, name, context, async (group) => {
        for (let after: number | null | undefined = flags.after; after !== null;) {
          const page = await group.changes({ after, limit: 1000 });
          await printResult(context, flags, page.changes, page.changes.map(changeLine));
          after = page.next;
          if (after === null && !page.on)
            context.messages.say(`The feed is off. Turn it on with: matchloom group feed GROUP on`);
        }
      });
    });
}

function changeLine({ position, side, referenceId, added, removed }: ListChange): string {
  const partners = [...added.map((id) => `+${id}`), ...removed.map((id) => `-${id}`)];
  return terminalText(`${position}  ${side} ${referenceId}  ${partners.join(' ')}`);
}
