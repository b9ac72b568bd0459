import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { LoadReport } from '../../library/api/dumps.js';
import { callOptions, type Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { count } from '../terminal/words.js';
import { withDatabase } from '../with-database.js';

export function addLoad(program: Command, context: Context): void {
  const command = program
    .command('load')
    .summary('Store the groups of a dump.')
    .description("Stores a dump in the domain, all or nothing. The next cycle gives the lists that the source's would.")
    .argument('<FILE>', 'What `dump` wrote, gzipped or not; - for standard input.')
    .option('--as <GROUP>', 'Another name for the group, if the dump holds one alone.')
    .addHelpText('after', examples('load acme.jsonl --domain acme', 'load mentoring.jsonl --as trial'))
    .action(async (file: string) => {
      const flags = flagsOf<{ as?: string }>(command);
      const options = { domain: flags.domain, as: flags.as, ...callOptions(context) };
      const groups = await withDatabase(command, (matchloom) => matchloom.load(file, options));
      await printResult(context, flags, groups, groups.map(lineOf));
      context.messages.say(groups.length > 0 ? 'The next cycle makes the lists.' : 'The dump holds no groups.');
    });
}

function lineOf({ name, nodes, exclusions, assignments }: LoadReport): string {
  return terminalText(
    `${name}: loaded ${count(nodes, 'node')}, ${count(exclusions, 'exclusion')} and ${count(assignments, 'assignment')}.`,
  );
}
