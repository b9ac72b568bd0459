import { once } from 'node:events';
import type { Command } from 'commander';
import type { ServerParts } from '../http/app.js';
import type { Server } from '../http/assemble-server.js';
import type { ServiceOptions } from '../library/api/service.js';
import { keptAdminToken } from './admin-token.js';
import type { Context } from './context.js';
import { settingsOf } from './flags.js';
import { withDatabase } from './with-database.js';

export interface Role extends ServiceOptions {
  /** Without it, the process listens on no port. */
  createServer?: (parts: ServerParts) => Promise<Server>;
  hasConsole?: boolean;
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
      let url: string | undefined;
      let consoleUrl: string | undefined;
      if (role.createServer) {
        const adminToken = settings.adminToken ?? (await keptAdminToken(settings.data, service.logger));
        server = await role.createServer({ loom, service, settings: { ...settings, adminToken } });
        url = await server.listen();
        if (role.hasConsole) consoleUrl = consoleLink(url, settings.adminToken ? undefined : adminToken);
      }
      await service.start();
      const database = settings.databaseUrl === undefined ? 'embedded' : 'server';
      service.logger.info(
        { event: 'ready', command: command.name(), url, database, threads: settings.threads },
        'Ready.',
      );
      // Only for a person at a terminal: what is redirected may end in a log.
      if (consoleUrl && process.stderr.isTTY) messages.say(`Open the console at ${consoleUrl}\nCtrl-C stops it.`);

      if (!signal.aborted) await once(signal, 'abort');
      service.logger.info({ event: 'stopping' }, 'Stopping.');
    } finally {
      await Promise.all([service.stop(), server?.close()]);
    }
    service.logger.info({ event: 'stopped' }, 'Stopped.');
  });
}

/** The token stands after the `#`, which a browser never sends. */
function consoleLink(url: string, token: string | undefined): string {
  const link = new URL(url);
  if (['0.0.0.0', '[::]'].includes(link.hostname)) link.hostname = 'localhost';
  if (token) link.hash = new URLSearchParams({ key: token }).toString();
  return link.href;
}
