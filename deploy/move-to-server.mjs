// Copies an embedded database's domains, groups, nodes, exclusions and keys to a server, all or nothing.
//   MATCHLOOM_DATABASE_URL=postgres://... node deploy/move-to-server.mjs DATA_DIR
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { resolveSettings } from '../dist/core/settings.js';
import { openDatabase } from '../dist/store/open-database.js';

/** Each comes after those that it refers to. */
const TABLES = ['domains', 'groups', 'nodes', 'exclusions', 'api_keys'];
const PAGES_AT_ONCE = 256;

async function copyTable(table, from, to) {
  const size = await from.query(`select pg_relation_size($1) / current_setting('block_size')::int as pages`, [table]);
  const { rows } = await from.query(
    `select string_agg(quote_ident(attname), ', ') as columns from pg_attribute
     where attrelid = $1::text::regclass and attnum > 0 and not attisdropped and attgenerated = ''`,
    [table],
  );
  const [{ columns }] = rows;
  for (let page = 0; page < size.rows[0].pages; page += PAGES_AT_ONCE) {
    const range = `ctid >= '(${page},0)' and ctid < '(${page + PAGES_AT_ONCE},0)'`;
    await to.copyIn(`${table} (${columns})`, await from.copyOut(`select ${columns} from ${table} where ${range}`));
  }
}

async function move(data) {
  const settings = resolveSettings({ data });
  if (!data || !existsSync(join(data, 'postgres')) || !settings.databaseUrl)
    throw new Error('Give the directory of the embedded database, and name the server in MATCHLOOM_DATABASE_URL.');
  const embedded = await openDatabase({ ...settings, databaseUrl: undefined });
  let server;
  try {
    server = await openDatabase(settings);
    await server.transaction(async (session) => {
      if ((await session.query('select from matchloom.domains')).rowCount > 0)
        throw new Error('The server already holds matchloom data. Name a database that has none.');
      // An id that is on both sides may come in two batches. That is not a node which has changed sides.
      await session.query(`set local matchloom.importing = 'on'`);
      for (const table of TABLES) await copyTable(`matchloom.${table}`, embedded, session);
    });
  } finally {
    await Promise.all([embedded.close(), server?.close()]);
  }
}

try {
  await move(process.argv[2]);
  console.error('Copied. The next cycle of each group makes its lists.');
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
