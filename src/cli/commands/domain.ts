import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import type { Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { tableLines } from '../terminal/table.js';
import { withDatabase } from '../with-database.js';

const SWITCHES = [
  { verb: 'pause', active: false, description: "Stop the domain's scheduled cycles. Reads, writes and `cycle` go on." },
  { verb: 'resume', active: true, description: "Start the domain's scheduled cycles again." },
] as const;

export function addDomain(program: Command, context: Context): void {
  const domain = program
    .command('domain')
    .usage('list|pause|resume')
    .summary('List, pause or resume domains.')
    .description('A domain is a tenant. It is made when `import` or `key create` first names it.')
    .addHelpText('after', examples('domain list', 'domain pause acme'));

  const list = domain
    .command('list')
    .description('List the domains.')
    .action(async () => {
      const domains = await withDatabase(list, (matchloom) => matchloom.domains.list());
      const rows = domains.map(({ name, active }) => [name, stateOf(active)]);
      await printResult(context, flagsOf(list), domains, tableLines(['domain', 'state'], rows));
    });

  for (const { verb, active, description } of SWITCHES) {
    const command = domain
      .command(verb)
      .description(description)
      .argument('[DOMAIN]', 'The name of the domain. Without it, that of --domain.')
      .action(async (given: string | undefined) => {
        const flags = flagsOf(command);
        const name = given ?? flags.domain ?? 'default';
        await withDatabase(command, (matchloom) => matchloom.domains[verb](name));
        await printResult(context, flags, [{ name, active }], [terminalText(`${name}: ${stateOf(active)}.`)]);
      });
  }
}

function stateOf(active: boolean): string {
  return active ? 'active' : 'paused';
}
