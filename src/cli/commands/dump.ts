import type { Command } from 'commander';
import { formatOfFile } from '../../files/write/formats.js';
import { isStandardOutput, withOutput } from '../../files/write/output.js';
import type { Context } from '../context.js';
import { examples, flagsOf, outputFlag } from '../flags.js';
import { withDatabase } from '../with-database.js';

export function addDump(program: Command, { signal }: Context): void {
  const command = program
    .command('dump')
    .summary("Write a group, or all of a domain's, for `load`.")
    .description(
      'Writes model, fit, nodes, exclusions and assignment as JSON Lines, all as of one moment. It holds no keys.',
    )
    .argument('[GROUP]', 'The name of the group. Without it, every group of the domain.')
    .addOption(outputFlag())
    .addHelpText('after', examples('dump mentoring -o mentoring.jsonl', 'dump --domain acme | gzip > acme.jsonl.gz'))
    .action((name: string | undefined) => {
      const { domain, output } = flagsOf(command);
      if (!isStandardOutput(output)) formatOfFile(output, 'jsonl');
      return withOutput(output, (write) =>
        withDatabase(command, async (matchloom) => {
          const scope = { domain, signal };
          for await (const bytes of name === undefined ? matchloom.dump(scope) : matchloom.group(name, scope).dump()) {
            signal.throwIfAborted();
            await write(bytes);
          }
        }),
      );
    });
}
