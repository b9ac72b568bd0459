import type { Command } from 'commander';
import { checkPaths } from '../check-paths.js';
import { callOptions, type Context } from '../context.js';
import { addModelFlags, examples, flagsOf, type ModelFlags, modelOptionsOf, outputFlag } from '../flags.js';
import { printResult } from '../print-result.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { editableJson } from '../terminal/editable-json.js';

/** Neither is a valid value, so a model cannot be used until its questions are answered. */
const QUESTIONS = { order: 'dmy or mdy?', decimal: '. or ,?' };

export function addModel(program: Command, context: Context): void {
  const command = program
    .command('model')
    .summary('Print the inferred model, ready to edit.')
    .description(
      'Prints the model that `match` would use, ready to edit and pass to --model, and says why each column is used or not.',
    )
    .argument('<LEFT>', 'A table; - for standard input.')
    .argument('[RIGHT]', 'The other side, if there are two.');
  addReadFlags(addModelFlags(command))
    .addOption(outputFlag())
    .addHelpText('after', examples('model people.csv -o model.json', 'match people.csv --model model.json'))
    .action((left: string, right: string | undefined) => printModel(command, left, right, context));
}

async function printModel(command: Command, left: string, right: string | undefined, context: Context): Promise<void> {
  const flags = flagsOf<ModelFlags>(command);
  checkPaths([left, right, flags.model], flags.output);
  const { inferModel } = await import('../../library/infer-model.js');

  const questions = new Map<number, keyof typeof QUESTIONS>();
  const { model } = await inferModel(
    { left, right, ...modelOptionsOf(flags), ...readOptionsOf(command), ...callOptions(context) },
    {
      onAmbiguity({ problem, key }, fieldIndex) {
        questions.set(fieldIndex, key);
        const message = `${problem} Before using the model, replace "${QUESTIONS[key]}" in that field with the answer.`;
        context.onNote({ level: 'warning', code: 'spelling-left-open', message });
      },
    },
  );
  const fields = model.fields?.map((field, index) => {
    const key = questions.get(index);
    // Its scale was fitted under a guess.
    return key
      ? { column: field.column, compare: field.compare, against: field.against, [key]: QUESTIONS[key] }
      : field;
  });
  await printResult(context, flags, [{ ...model, fields }], [editableJson({ ...model, fields })]);
}
