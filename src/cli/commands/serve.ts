import type { Command } from 'commander';
import type { Context } from '../context.js';
import { addSettingFlags, examples } from '../flags.js';
import { runService } from '../run-service.js';

export function addServe(program: Command, context: Context): void {
  const command = program
    .command('serve')
    .summary('Run the scheduler, a worker, the HTTP API and the console.')
    .description(
      'Keeps the lists fresh, and serves the HTTP API and the console, until it is stopped. Every request for data needs a key or the admin token; on a terminal it prints a link that opens the console. It logs JSON lines to standard output.',
    )
    .addHelpText('after', examples('serve', 'serve --interval 10 --database-url postgres://matchloom@db/app'))
    .action(async (): Promise<void> => {
      const { createServer } = await import('../../http/server.js');
      await runService(command, context, { schedule: true, createServer, hasConsole: true });
    });
  addSettingFlags(command, 'service', 'cycle');
}
