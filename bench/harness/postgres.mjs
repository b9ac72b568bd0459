import { runnerImport } from 'vite';
import { projectFile } from './measure.mjs';

/** A scenario cannot run on this machine. The others still do. */
export class Unavailable extends Error {}

/** Lends `use` a new database on a throwaway server: the tests' own, but with fsync on, as in production. */
export async function withPostgres(use) {
  const { module } = await runnerImport(projectFile('test/support/postgres.ts'));
  if (!module.hasPostgres) throw new Unavailable('PostgreSQL is not installed');
  const server = await module.startPostgres({ fsync: true });
  // pg_ctl detaches the server, so Ctrl-C would leave it running.
  const interrupt = () => void server.stop().finally(() => process.exit(130));
  process.once('SIGINT', interrupt);
  try {
    const url = await server.createDatabase();
    const query = async (sql) => (await server.asSuperuser(sql, url)).rows;
    return await use({ url, query, program: module.postgresProgram });
  } finally {
    process.off('SIGINT', interrupt);
    await server.stop();
  }
}
