import type { Command } from 'commander';
import type { CycleResult } from '../../library/api/records.js';
import { callOptions, type Context } from '../context.js';
import { addSettingFlags, examples, type Flags, flagsOf } from '../flags.js';
import { reportNoGroups } from '../no-groups.js';
import { printResult } from '../print-result.js';
import { cycleSentence } from '../terminal/cycle-text.js';
import { summaryLines } from '../terminal/summary.js';
import { withDatabase } from '../with-database.js';

export function addCycle(program: Command, context: Context): void {
  const command = program
    .command('cycle')
    .summary('Bring the lists up to date, and wait.')
    .description(
      'Brings the lists up to date and publishes them. After a few changes, it repairs only the lists that they touch.',
    )
    .argument('[GROUP]', 'The name of the group. Without it, every group of the domain.')
    .option('--full', 'Search for every list again.')
    .option('--refit', "Fit the model to today's nodes first. Implies --full.")
    .addHelpText('after', examples('cycle mentoring', 'cycle --json'))
    .action((name: string | undefined) => cycle(command, name, context));
  addSettingFlags(command, 'cycle');
}

function cycle(command: Command, name: string | undefined, context: Context): Promise<void> {
  const flags = flagsOf<{ full?: boolean; refit?: boolean }>(command);
  const { domain, full, refit } = flags;
  const options = { full, refit, ...callOptions(context) };
  return withDatabase(command, async (matchloom) => {
    if (name !== undefined) return report(await matchloom.group(name, { domain }).cycle(options), flags, context);
    let groups = 0;
    for await (const result of matchloom.cycleAll({ domain, ...options })) {
      groups++;
      await report(result, flags, context);
    }
    if (groups === 0) await reportNoGroups(matchloom, domain, context);
  });
}

async function report(result: CycleResult, flags: Flags, context: Context): Promise<void> {
  if (result.status === 'failed') {
    process.exitCode = 1;
    context.messages.sayAlways(`error: ${cycleSentence(result)}`);
  }
  await printResult(context, flags, [result], result.status === 'failed' ? [] : [cycleSentence(result)]);
  if (result.summary) context.messages.say(summaryLines(result.summary).join('\n'));
}
