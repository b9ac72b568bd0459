import { once } from 'node:events';
import type { Command } from 'commander';
import type { ServerParts } from '../http/app.js';
import type { Server } from '../http/assemble-server.js';
import type { ServiceOptions } from '../library/api/service.js';
import type { Context } from './context.js';
import { settingsOf } from './flags.js';
import { withDatabase } from './with-database.js';

export interface Role extends ServiceOptions {
  /** Without it, the process listens on no port. */
  createServer?: (parts: ServerParts) => Promise<Server>;
}

/** Past `shutdownTimeout`, the time for closing the database. */
const CLOSING_SECONDS = 3;

/** Runs a service until the process is told to stop. */
export function runService(command: Command, { signal, messages }: Context, role: Role): Promise<void> {
  const settings = settingsOf(command);
  // A connection that hangs must not keep the process past its deadline.
  const deadlineMs = (settings.shutdownTimeout + CLOSING_SECONDS) * 1000;
  signal.addEventListener('abort', () => setTimeout(() => process.exit(), deadlineMs).unref());

  return withDatabase(command, async (loom) => {
    const service = await loom.openService({ schedule: role.schedule });
    let server: Server | undefined;
    try {
      server = await role.createServer?.({ loom, service, settings });
      const url = await server?.listen();
      await service.start();
      const database = settings.databaseUrl === undefined ? 'embedded' : 'server';
      service.logger.info({ command: command.name(), url, database, threads: settings.threads }, 'Ready.');
      if (url && process.stderr.isTTY) messages.say(`matchloom is at ${url}. Ctrl-C stops it.`);

      if (!signal.aborted) await once(signal, 'abort');
      service.logger.info('Stopping.');
    } finally {
      await Promise.all([service.stop(), server?.close()]);
    }
    service.logger.info('Stopped.');
  });
}
