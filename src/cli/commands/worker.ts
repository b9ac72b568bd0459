import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import { variableGiven } from '../../core/settings.js';
import type { Context } from '../context.js';
import { addSettingFlags, examples, settingsOf } from '../flags.js';
import { runService } from '../run-service.js';

export function addWorker(program: Command, context: Context): void {
  const command = program
    .command('worker')
    .summary('Run a worker alone, on a Postgres server.')
    .description(
      'Runs the cycles that `serve` schedules, and shares the large ones of other workers. It listens only if a port is set, and then answers /healthz, /readyz and /metrics.',
    )
    .addHelpText('after', examples('worker --database-url postgres://matchloom@db/app --port 7451'))
    .action((): Promise<void> => work(command, context));
  addSettingFlags(command, 'service', 'cycle');
}

async function work(command: Command, context: Context): Promise<void> {
  if (settingsOf(command).databaseUrl === undefined) {
    throw new InputError({
      code: 'server-needed',
      problem: 'A worker needs a Postgres server: one process at a time can open the embedded database.',
      fix: 'Name the server with --database-url, or run `matchloom serve`, which has a worker of its own.',
    });
  }
  // The default port is that of `serve`, which may run on the same machine.
  const hasPort = command.getOptionValue('port') !== undefined || variableGiven('port') !== undefined;
  const createServer = hasPort ? (await import('../../http/monitor.js')).createMonitor : undefined;
  await runService(command, context, { schedule: false, createServer });
}
