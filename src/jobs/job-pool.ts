import { EventEmitter } from 'node:events';
import type { PgPool, PgPoolClient, PgQueryResult } from 'bullmq';
import type { Settings } from '../core/settings.js';
import type { Database } from '../store/connection/database.js';
import type { EmbeddedDriver } from '../store/connection/embedded/driver.js';

/** BullMQ's SQL names its tables without their schema. */
const USE_SCHEMA = 'set search_path = matchloom';

/** Three of them only listen. */
const SERVER_CONNECTIONS = 5;

/** The job engine's connections. On a server they are its own, so that busy cycles never delay the renewal of a lock. */
export async function openJobPool(database: Database, settings: Settings): Promise<PgPool> {
  if (database.driver.embedded) {
    await database.query(USE_SCHEMA);
    return new EmbeddedPool(database);
  }
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({
    connectionString: settings.databaseUrl,
    fallback_application_name: 'matchloom jobs',
    connectionTimeoutMillis: settings.connectTimeout * 1000,
    keepAlive: true,
    max: SERVER_CONNECTIONS,
    // oxlint-disable-next-line typescript/no-misused-promises -- pg awaits it, though its types do not say so.
    onConnect: (client) => client.query(USE_SCHEMA),
  });
  // A connection that dies rejects its query, or is dropped by the pool. Unheard, the event would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {})) as PgPool;
}

/** As much of `pg.Pool` as BullMQ uses. Each statement takes its turn at the one connection; no client holds it. */
class EmbeddedPool extends EventEmitter implements PgPool {
  constructor(private readonly database: Database) {
    super();
  }

  query<Row>(sql: string, parameters?: readonly unknown[]): Promise<PgQueryResult<Row>> {
    return this.database.query<Row>(sql, parameters);
  }

  connect(): Promise<PgPoolClient> {
    const { events } = this.database.driver as EmbeddedDriver;
    const client = new EmbeddedPool(this.database);
    const forward = (notification: unknown): boolean => client.emit('notification', notification);
    events.on('notification', forward);
    return Promise.resolve(Object.assign(client, { release: () => void events.off('notification', forward) }));
  }

  end(): Promise<void> {
    return Promise.resolve();
  }
}
