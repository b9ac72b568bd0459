import type { Command } from 'commander';
import { terminalText } from '../../core/terminal-text.js';
import { confirm } from '../confirm.js';
import type { Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { tableLines } from '../terminal/table.js';
import { count } from '../terminal/words.js';
import { withDatabase } from '../with-database.js';

const SWITCHES = [
  { verb: 'pause', active: false, description: "Stop the domain's scheduled cycles. Reads, writes and `cycle` go on." },
  { verb: 'resume', active: true, description: "Start the domain's scheduled cycles again." },
] as const;

export function addDomain(program: Command, context: Context): void {
  const domain = program
    .command('domain')
    .usage('list|pause|resume|drop')
    .summary('List, pause, resume or drop domains.')
    .description('A domain is a tenant. It is made when `import` or `key create` first names it.')
    .addHelpText('after', examples('domain list', 'domain pause acme', 'domain drop acme --yes'));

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

  const drop = domain
    .command('drop')
    .description('Delete a domain, with its keys, groups, nodes and lists.')
    .argument('<DOMAIN>', 'The name of the domain.')
    .option('-y, --yes', 'Do not ask first.')
    .action(async (name: string) => {
      const flags = flagsOf(drop);
      await withDatabase(drop, async (matchloom) => {
        await matchloom.domains.get(name);
        const groups = await matchloom.groups({ domain: name, signal: context.signal });
        const nodes = groups.reduce((sum, { nodes: { left, right } }) => sum + left + right, 0);
        const held = `${count(groups.length, 'group')} and ${count(nodes, 'node')}`;
        await confirm(`This would delete the domain "${name}", with its keys, ${held}.`, flags, context);
        await matchloom.domains.drop(name);
      });
      await printResult(context, flags, [{ name, dropped: true }], [terminalText(`${name}: dropped.`)]);
    });
}

function stateOf(active: boolean): string {
  return active ? 'active' : 'paused';
}
