import type { Command } from 'commander';
import { NotFoundError } from '../../core/errors.js';
import { terminalText } from '../../core/terminal-text.js';
import type { Context } from '../context.js';
import { examples, flagsOf, sideFlag } from '../flags.js';
import { printResult } from '../print-result.js';
import { count } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

export function addRemove(program: Command, context: Context): void {
  const command = program
    .command('remove')
    .summary('Delete nodes.')
    .description('Deletes nodes. They leave every list at once; the next cycle fills the gaps.')
    .argument('<GROUP>', 'The name of the group.')
    .argument('<ID...>', 'The ids of the nodes. Put -- before one that starts with a dash.')
    .addOption(sideFlag('The side of the nodes.'))
    .option('--erase', 'Have the next cycle remove every trace of them, also of those that were deleted before.')
    .addHelpText(
      'after',
      examples('remove members m17 m42', 'remove mentoring m7 --side right', 'remove members m17 --erase'),
    )
    .action(async (name: string, ids: string[]) => {
      const flags = flagsOf<{ erase?: boolean }>(command);
      const options = { side: flags.side, erase: flags.erase, onNote: context.onNote };
      const result = await withGroup(command, name, context, (group) => group.removeNodes(ids, options));
      const missing = result.missing.map((id) => JSON.stringify(id)).join(', ');
      const problem = `The group "${name}" has no ${flags.side} node ${missing}.`;
      if (result.removed === 0 && !flags.erase)
        throw new NotFoundError({ code: 'no-such-node', problem, fix: 'Check the ids, and --side.' });
      if (result.missing.length > 0) context.onNote({ level: 'warning', code: 'nodes-not-found', message: problem });
      const erased = count(result.removed + result.missing.length, 'id');
      const next = flags.erase ? ` The next cycle erases every trace of ${erased}.` : '';
      await printResult(
        context,
        flags,
        [result],
        [terminalText(`${name}: ${count(result.removed, 'node')} removed.${next}`)],
      );
    });
}
