import { MatchloomError } from '../../core/errors.js';
import type { Database, Session } from '../connection/database.js';
import { CHANGE_CAPTURE } from './1-change-capture.js';
import { CYCLE_TABLES } from './1-cycle-tables.js';
import { PUBLIC_TABLES } from './1-public-tables.js';
import { READ_LIST } from './1-read-list.js';
import { SCHEDULE_TABLES } from './1-schedule-tables.js';
import { VIEWS } from './1-views.js';
import { ALLOWANCES } from './2-allowances.js';
import { DAYS } from './2-days.js';
import { ASSIGN_SETTINGS } from './2-assign-settings.js';
import { ASSIGNMENTS } from './2-assignments.js';
import { ERASURES } from './2-erasures.js';
import { EXCLUSION_REASONS } from './2-exclusion-reasons.js';
import { FEED } from './2-feed.js';
import { FOLLOW_READS } from './2-follow-reads.js';
import { FOLLOW_WRITES } from './2-follow-writes.js';
import { FOLLOWS } from './2-follows.js';
import { GROUP_ID } from './2-group-id.js';
import { KEY_SCOPES } from './2-key-scopes.js';
import { HIDINGS } from './2-hidings.js';
import { MEND_WRITES } from './2-mend-writes.js';
import { REBUILD } from './2-rebuild.js';
import { ROLES } from './2-roles.js';
import { ROLLBACK } from './2-rollback.js';
import { SIDES } from './2-sides.js';
import { REPLICA_IDENTITY } from './2-replica-identity.js';
import { BREAKER } from './2-breaker.js';
import { CYCLE_WORDS } from './2-cycle-words.js';
import { REPLICA_CAPTURE } from './2-replica-capture.js';
import { TOKENS } from './2-tokens.js';
import { LIST_READS } from './2-views.js';

/** Version n is reached by entry n - 1. Once released, an entry never changes. */
const MIGRATIONS = [
  [PUBLIC_TABLES, CYCLE_TABLES, CHANGE_CAPTURE, SCHEDULE_TABLES, VIEWS, READ_LIST],
  [
    // Its parts run in this order.
    TOKENS,
    GROUP_ID,
    ROLES,
    EXCLUSION_REASONS,
    FOLLOWS,
    SIDES,
    MEND_WRITES,
    HIDINGS,
    LIST_READS,
    FEED,
    REBUILD,
    CYCLE_WORDS,
    BREAKER,
    ASSIGN_SETTINGS,
    REPLICA_CAPTURE,
    DAYS,
    ALLOWANCES,
    ASSIGNMENTS,
    KEY_SCOPES,
    ROLLBACK,
    FOLLOW_READS,
    FOLLOW_WRITES,
    ERASURES,
    // Last, so that it covers the tables of the others.
    REPLICA_IDENTITY,
  ],
];

/** "matchloo" in ASCII. */
const MIGRATION_LOCK = '7881708857619607407';

const OLDEST_POSTGRES = 15;

/** Safe in many processes at once. A database that is up to date, or newer, is only read. */
export async function migrate(database: Database): Promise<void> {
  if ((await versionOf(database)) === MIGRATIONS.length) return;
  await database.transaction(async (session) => {
    // A migration takes as long as the data needs, and the other processes wait for it. Its own waits for locks stay short.
    await session.query('set local statement_timeout = 0');
    const { rows } = await session.query<{ lock_timeout: string }>('show lock_timeout');
    await session.query(`set local lock_timeout = 0; select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await session.query(`select set_config('lock_timeout', $1, true)`, [rows[0].lock_timeout]);
    let version = await versionOf(session);
    if (version === 0) await createSchema(session);
    while (version < MIGRATIONS.length) {
      await session.query(MIGRATIONS[version++].join(''));
      await session.query('insert into matchloom.migrations (version) values ($1)', [version]);
    }
  });
}

async function versionOf(session: Session): Promise<number> {
  const found = await session.query(
    `select from pg_catalog.pg_tables where schemaname = 'matchloom' and tablename = 'migrations'`,
  );
  if (found.rowCount === 0) return 0;
  const { rows } = await session.query<{ version: number }>('select max(version) as version from matchloom.migrations');
  if (rows[0].version <= MIGRATIONS.length) return rows[0].version;
  throw new MatchloomError({
    code: 'database-too-new',
    problem: `The database was made by a newer matchloom: its schema has version ${rows[0].version}, and this one knows up to ${MIGRATIONS.length}.`,
    fix: 'Upgrade matchloom. The database was not changed.',
  });
}

async function createSchema(session: Session): Promise<void> {
  const { rows } = await session.query<{ major: number; encoding: string; hasSchema: boolean }>(`
    select current_setting('server_version_num')::integer / 10000 as major,
           current_setting('server_encoding') as encoding,
           exists (select from pg_catalog.pg_namespace where nspname = 'matchloom') as "hasSchema"`);
  const { major, encoding, hasSchema } = rows[0];
  if (major < OLDEST_POSTGRES || encoding !== 'UTF8') {
    throw new MatchloomError({
      code: 'database-unsuitable',
      problem: `The database is on PostgreSQL ${major}, with the encoding ${encoding}.`,
      fix: `Use one on PostgreSQL ${OLDEST_POSTGRES} or later, made with ENCODING 'UTF8'.`,
    });
  }
  // IF NOT EXISTS would still need CREATE on the database, which a role that was handed the schema may lack.
  if (!hasSchema) await session.query('create schema matchloom');
  await session.query(
    'create table matchloom.migrations (version integer primary key, applied_at timestamptz not null default now())',
  );
}
