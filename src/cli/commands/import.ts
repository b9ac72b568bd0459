import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import type { ImportPreview, NodeChange } from '../../library/api/imports.js';
import type { ImportReport } from '../../library/api/records.js';
import { terminalText } from '../../core/terminal-text.js';
import { checkPaths } from '../check-paths.js';
import { confirm } from '../confirm.js';
import { callOptions, type Context } from '../context.js';
import { addModelFlags, examples, flagsOf, type ModelFlags, modelOptionsOf, sideFlag } from '../flags.js';
import { printResult } from '../print-result.js';
import { addReadFlags, readOptionsOf } from '../read-flags.js';
import { count } from '../terminal/words.js';
import { withGroup } from '../with-database.js';

export function addImport(program: Command, context: Context): void {
  const command = program
    .command('import')
    .summary('Add or update nodes, making the group if needed.')
    .description(
      'Adds or updates nodes, all or nothing, making the group if needed. A table updates the columns that it has. Without model flags, the model stays as it is.',
    )
    .argument('<GROUP>', 'The name of the group.')
    .argument('<FILE>', 'A table; - for standard input.')
    .argument('[RIGHT]', 'The right side, if there are two.');
  addReadFlags(addModelFlags(command))
    .addOption(sideFlag('The side of FILE, when it is the only one.'))
    .option('--replace', 'Also delete, on the sides given, the nodes and columns that the files lack.')
    .option('--dry-run', 'Say who would join, change and leave, and store nothing.')
    .option('-y, --yes', 'Do not ask before deleting over half of a side.')
    .addHelpText(
      'after',
      examples(
        'import mentoring mentees.csv mentors.csv --model model.json',
        'import mentoring new-mentors.csv --side right',
        'import members members.csv --replace --dry-run',
      ),
    )
    .action((name: string, file: string, right: string | undefined) =>
      importFiles(command, name, file, right, context),
    );
}

async function importFiles(
  command: Command,
  name: string,
  file: string,
  right: string | undefined,
  context: Context,
): Promise<void> {
  const flags = flagsOf<ModelFlags & { replace?: boolean; dryRun?: boolean }>(command);
  checkPaths([file, right, flags.model]);
  if (flags.side === 'right' && right !== undefined)
    throw new InputError({
      code: 'bad-argument',
      problem: 'With two files, the first is the left side, so --side right cannot apply.',
      fix: 'Leave out --side, or give one file.',
    });

  const report = await withGroup(command, name, context, (group) =>
    group.import({
      ...(flags.side === 'right' ? { right: file } : { left: file, right }),
      replace: flags.replace,
      dryRun: flags.dryRun,
      async confirm({ side, deleting, of }) {
        await confirm(
          `--replace would delete ${count(deleting)} of the ${count(of, `${side} node`)} of "${name}".`,
          flags,
          context,
        );
        return true;
      },
      ...modelOptionsOf(flags),
      ...readOptionsOf(command),
      ...callOptions(context),
    }),
  );
  if ('changes' in report) return printResult(context, flags, [report], previewLines(name, report).map(terminalText));
  await printResult(context, flags, [report], [terminalText(`${name}: ${reportSentence(report)}`)]);
  if (report.added + report.updated + report.deleted > 0 || report.modelChanged)
    context.messages.say('The lists follow at the next cycle.');
}

const VERBS: Record<NodeChange['change'], string> = { added: 'joins', updated: 'changes', deleted: 'leaves' };

function previewLines(name: string, preview: ImportPreview): string[] {
  const { created, modelChanged, added, updated, unchanged, deleted, changes } = preview;
  const unnamed = added + updated + deleted - changes.length;
  return [
    `${name}: ${count(added)} would join, ${count(updated)} change, ${count(deleted)} leave, and ${count(unchanged)} stay as they are.`,
    ...changes.map(({ change, side, referenceId, columns }) =>
      `  ${VERBS[change].padEnd(7)}  ${side.padEnd(5)}  ${referenceId}  ${columns.map((column) => `"${column}"`).join(', ')}`.trimEnd(),
    ),
    ...(unnamed > 0 ? [`  and ${count(unnamed)} more`] : []),
    `${created ? 'The group would be made. ' : modelChanged ? 'The model would change. ' : ''}Nothing was stored.`,
  ];
}

function reportSentence({ created, modelChanged, added, updated, unchanged, deleted }: ImportReport): string {
  if (created) return `made the group, with ${count(added, 'node')}.`;
  const counts = `${count(added)} added, ${count(updated)} updated, ${count(unchanged)} unchanged, ${count(deleted)} deleted.`;
  return modelChanged ? `${counts} The model has changed.` : counts;
}
