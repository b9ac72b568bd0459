import type { Command } from 'commander';
import type { Verification } from '../../library/api/records.js';
import { LIMITS } from '../../core/limits.js';
import { terminalText } from '../../core/terminal-text.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, wholeNumber } from '../flags.js';
import { printResult } from '../print-result.js';
import { count, percent } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

const SHOWN_DIFFERENCES = 10;

export function addVerify(program: Command, context: Context): void {
  const command = program
    .command('verify')
    .summary('Check stored lists against brute force.')
    .description('Compares a sample of the stored lists with brute force, and exits with 1 on a difference.')
    .argument('<GROUP>', 'The name of the group.')
    .option(
      '--sample <N>',
      'How many lists of each side to compare. (default: 200)',
      wholeNumber(1, LIMITS.nodesPerGroup),
    )
    .addHelpText('after', examples('verify mentoring --sample 1000'))
    .action(async (name: string) => {
      const flags = flagsOf<{ sample?: number }>(command);
      const result = await withGroup(command, name, context, (group) =>
        group.verify({ sample: flags.sample, ...callOptions(context) }),
      );
      if (!result.ok) process.exitCode = 1;
      await printResult(context, flags, [result], verdictLines(name, result).map(terminalText));
    });
}

function verdictLines(name: string, { ok, search, checked, recall, differences }: Verification): string[] {
  const found = search === 'lsh' ? ` They hold ${percent(recall)} of the true matches.` : '';
  if (ok) return [`${name}: ${count(checked, 'list')} checked against brute force, with no fault.${found}`];
  return [
    `${name}: ${count(checked, 'list')} checked against brute force, with ${count(differences.length, 'difference')}.${found}`,
    ...differences
      .slice(0, SHOWN_DIFFERENCES)
      .map(({ side, referenceId, problem }) => `  ${side} ${referenceId}: ${problem}`),
    'A cycle with --full makes every list again.',
  ];
}
