import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { ModelTrial } from '../../library/api/trials.js';
import { callOptions, type Context } from '../context.js';
import { flagsOf, sideFlag, wholeNumber } from '../flags.js';
import { printResult } from '../print-result.js';
import { tableLines } from '../terminal/table.js';
import { count, percent } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

/** `group try` and `group rollback`. */
export function addModelCommands(groups: Command, context: Context): void {
  const trial = groups
    .command('try')
    .description('Say what a model would do to a sample of the lists. Nothing is stored.')
    .argument('<GROUP>', 'The name of the group.')
    .requiredOption('--model <FILE>', 'The model to try, as JSON.')
    .option('--sample <N>', 'How many lists to compare. (default: 200)', wholeNumber(1, 1000))
    .addOption(sideFlag('Whose lists to compare.'))
    .action(async (name: string) => {
      const flags = flagsOf<{ model: string; sample?: number }>(trial);
      const options = { side: flags.side, sample: flags.sample, ...callOptions(context) };
      const result = await withGroup(trial, name, context, (group) => group.tryModel(flags.model, options));
      await printResult(context, flags, [result], trialLines(name, result));
    });

  const rollback = groups
    .command('rollback')
    .description('Bring back the model before the last, with its fit.')
    .argument('<GROUP>', 'The name of the group.')
    .action(async (name: string) => {
      const result = await withGroup(rollback, name, context, (group) => group.rollback());
      const next = result.hasFit
        ? ', with its fit. The next cycle scores as it did.'
        : '. It has no fit, so the next cycle makes one.';
      await printResult(
        context,
        flagsOf(rollback),
        [{ name, ...result }],
        [terminalText(`${name}: the model before is back${next}`)],
      );
    });
}

function trialLines(
  name: string,
  { sampled, nodes, emptyBefore, emptyAfter, topTenKept, lists }: ModelTrial,
): string[] {
  const keeping = (least: number, most: number): string =>
    count(lists.filter(({ kept }) => kept !== null && kept >= least && kept <= most).length, 'list');
  const stay = [
    ['Of a top ten stays', `${percent(topTenKept ?? 0)}, on average`],
    ['All of it stays in', keeping(1, 1)],
    ['None of it stays in', keeping(0, 0)],
  ];
  return [
    terminalText(`${name}: compared ${count(sampled)} of ${count(nodes, 'list')}. Nothing was stored.`),
    ...tableLines(
      ['', ''],
      [
        ['Empty lists', `${count(emptyBefore)} before, ${count(emptyAfter)} after`],
        ...(topTenKept === null ? [] : stay),
      ],
    ),
  ];
}
