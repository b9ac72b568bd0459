import type { Command } from 'commander';
import { checkPaths } from '../check-paths.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, outputFlag, sideFlag } from '../flags.js';
import { printResult } from '../print-result.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { tableLines } from '../terminal/table.js';
import { count, percent } from '../terminal/words.js';

export function addEvaluate(program: Command, context: Context): void {
  const command = addReadFlags(program.command('evaluate'), 1)
    .summary('Measure how many known pairs the lists hold.')
    .description('Prints the share of known pairs found within the first 1, 5, 10, 20 and K places of the lists.')
    .argument('<MATCHES>', 'Lists, as `match` or `export` wrote them.')
    .argument('<TRUTH>', 'A table with a header, whose first two columns are a left id and a right id.')
    .addOption(sideFlag('Whose lists MATCHES holds.'))
    .addOption(outputFlag())
    .addHelpText(
      'after',
      examples(
        'evaluate matches.csv truth.csv',
        'export products --side right | matchloom evaluate - truth.csv --side right',
      ),
    )
    .action(async (matches: string, truth: string) => {
      const flags = flagsOf(command);
      checkPaths([matches, truth], flags.output);
      const { evaluate } = await import('../../library/evaluate.js');
      const evaluation = await evaluate({
        matches,
        truth,
        side: flags.side,
        ...readOptionsOf(command),
        ...callOptions(context),
      });
      const rows = evaluation.recall.map(({ k, found, recall }) => [
        `Recall at ${k}`,
        percent(recall),
        `${count(found)} of ${count(evaluation.pairs, 'pair')}`,
      ]);
      await printResult(context, flags, [evaluation], tableLines(['', '>', '>'], rows));
    });
}
