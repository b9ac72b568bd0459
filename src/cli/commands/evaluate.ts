import type { Command } from 'commander';
import type { Evaluation } from '../../library/api/evaluation.js';
import type { LinkEvaluation } from '../../library/api/linking.js';
import { checkPaths } from '../check-paths.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf, outputFlag, sideFlag } from '../flags.js';
import { printResult } from '../print-result.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { tableLines } from '../terminal/table.js';
import { count, percent } from '../terminal/words.js';

export function addEvaluate(program: Command, context: Context): void {
  const command = addReadFlags(program.command('evaluate'), 1)
    .summary('Measure lists, links or clusters against known pairs.')
    .description(
      'Prints the share of known pairs found within the first 1, 5, 10, 20 and K places of the lists; for links or clusters, their precision, recall and F1.',
    )
    .argument('<MATCHES>', 'Lists, links or clusters, as `match`, `export` or `link` wrote them.')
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
      const { evaluateEither } = await import('../../library/evaluate.js');
      const evaluation = await evaluateEither({
        matches,
        truth,
        side: flags.side,
        ...readOptionsOf(command),
        ...callOptions(context),
      });
      const rows = 'f1' in evaluation ? linkRows(evaluation) : listRows(evaluation);
      await printResult(context, flags, [evaluation], tableLines(['', '>', '>'], rows));
    });
}

function listRows({ pairs, recall: cuts }: Evaluation): string[][] {
  return cuts.map(({ k, found, recall }) => [
    `Recall at ${k}`,
    percent(recall),
    `${count(found)} of ${count(pairs, 'pair')}`,
  ]);
}

function linkRows({ pairs, linked, found, precision, recall, f1, review }: LinkEvaluation): string[][] {
  const rows = [
    ['Precision', percent(precision), `${count(found)} of ${count(linked, 'linked pair')}`],
    ['Recall', percent(recall), `${count(found)} of ${count(pairs, 'true pair')}`],
    ['F1', percent(f1), ''],
  ];
  if (!review?.pairs) return rows;
  return [
    ...rows,
    [
      'True in review',
      percent(review.found / review.pairs),
      `${count(review.found)} of ${count(review.pairs, 'pair')}`,
    ],
  ];
}
