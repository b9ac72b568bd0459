import type { Command } from 'commander';
import type { LearnedModel } from '../../library/api/learning.js';
import { checkPaths } from '../check-paths.js';
import { callOptions, type Context } from '../context.js';
import {
  addModelFlags,
  examples,
  flagsOf,
  type ModelFlags,
  modelOptionsOf,
  outputFlag,
  settingFlag,
  settingsOf,
} from '../flags.js';
import { printResult } from '../print-result.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { editableJson } from '../terminal/editable-json.js';
import { tableLines } from '../terminal/table.js';
import { count, percent } from '../terminal/words.js';

export function addLearn(program: Command, context: Context): void {
  const command = program
    .command('learn')
    .summary('Fit the weights of a model to known good pairs.')
    .description(
      'Prints a model whose weights are fitted to the pairs, and keeps the given weights if the new ones do no better on pairs that were held out. With no fields and no preset, it tries both presets.',
    )
    .argument('<LEFT>', 'A table; - for standard input.')
    .argument('[RIGHT]', 'The other side, if there are two.')
    .requiredOption('--pairs <PAIRS>', 'A table of at least 20 good pairs: a left id, then a right id.');
  addReadFlags(addModelFlags(command))
    .option('--exclude <PAIRS>', 'A table of pairs that are never listed.')
    .addOption(outputFlag())
    .addOption(settingFlag('memoryBudget'))
    .addHelpText(
      'after',
      examples(
        'learn ours.csv theirs.csv --pairs checked.csv -o model.json',
        'link ours.csv theirs.csv --model model.json',
      ),
    )
    .action(async (left: string, right: string | undefined) => {
      const flags = flagsOf<ModelFlags & { pairs: string; exclude?: string }>(command);
      const { threads, memoryBudget } = settingsOf(command);
      checkPaths([left, right, flags.pairs, flags.model, flags.exclude], flags.output);
      const { learn } = await import('../../library/learning/learn.js');
      const learned = await learn({
        left,
        right,
        pairs: flags.pairs,
        exclusions: flags.exclude,
        threads,
        memoryBytes: memoryBudget * 2 ** 20,
        ...modelOptionsOf(flags),
        ...readOptionsOf(command),
        ...callOptions(context),
      });
      await printResult(context, flags, [learned.model], [editableJson(learned.model)]);
      context.messages.say(learningLines(learned).join('\n'));
    });
}

function learningLines({ improved, pairs, recall }: LearnedModel): string[] {
  const rows = recall.map(({ k, before, after }) => [`Recall at ${k}`, percent(before), percent(after)]);
  return [
    improved
      ? `Fitted the weights to ${count(pairs, 'pair')}: held-out pairs stand out from their rivals more clearly.`
      : `Kept the given weights: those fitted to ${count(pairs, 'pair')} were not clearly better.`,
    ...tableLines(['On held-out pairs', '>before', '>after'], rows).map((line) => `  ${line}`),
  ];
}
