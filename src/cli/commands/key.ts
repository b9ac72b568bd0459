import { type Command, Option } from 'commander';
import { type Scope, SCOPES } from '../../core/scopes.js';
import type { Context } from '../context.js';
import { examples, flagsOf } from '../flags.js';
import { printResult } from '../print-result.js';
import { tableLines } from '../terminal/table.js';
import { moment } from '../terminal/words.js';
import { withDatabase } from '../with-database.js';

export function addKey(program: Command, context: Context): void {
  const keys = program
    .command('key')
    .usage('create|list|revoke')
    .summary('Create, list or revoke keys of the HTTP API.')
    .description('A key opens one domain of the HTTP API. The admin token of `serve` opens them all.')
    .addHelpText('after', examples('key create acme --scope read', 'key list acme', 'key revoke ID'));

  const create = keys
    .command('create')
    .description('Make a key, and print it alone.')
    .argument('<DOMAIN>', 'The domain that it opens, made if needed.')
    .addOption(
      new Option('--scope <SCOPE>', 'To read; also to write nodes and run cycles; also to manage groups.')
        .choices(SCOPES)
        .default('admin'),
    )
    .action(async (domain: string, { scope }: { scope: Scope }) => {
      const key = await withDatabase(create, (matchloom) => matchloom.keys.create(domain, { scope }));
      await printResult(context, flagsOf(create), [key], [key.secret]);
      context.messages.say(`Keep this key: it cannot be shown again. Its id is ${key.id}.`);
    });

  const list = keys
    .command('list')
    .description('List keys by their ids.')
    .argument('[DOMAIN]', 'Only those of this domain.')
    .action(async (only: string | undefined) => {
      const flags = flagsOf(list);
      const found = await withDatabase(list, (matchloom) => matchloom.keys.list(only ?? flags.domain));
      const rows = found.map(({ id, prefix, domain, scope, createdAt, revokedAt }) => [
        id,
        prefix,
        domain,
        scope,
        moment(createdAt),
        moment(revokedAt),
      ]);
      await printResult(
        context,
        flags,
        found,
        tableLines(['id', 'prefix', 'domain', 'scope', 'created', 'revoked'], rows),
      );
    });

  const revoke = keys
    .command('revoke')
    .description('Revoke a key for good.')
    .argument('<KEY>', "The key's id or prefix, or the key itself.")
    .action(async (key: string) => {
      await withDatabase(revoke, (matchloom) => matchloom.keys.revoke(key));
      await printResult(context, flagsOf(revoke), [{ revoked: true }], ['The key is revoked.']);
    });
}
