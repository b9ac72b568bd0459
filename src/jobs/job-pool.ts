import { EventEmitter } from 'node:events';
import type { PgPool, PgPoolClient, PgQueryResult } from 'bullmq';
import type { Database } from '../store/connection/database.js';
import type { EmbeddedDriver } from '../store/connection/embedded/driver.js';
import type { ServerDriver } from '../store/connection/server/driver.js';
import { onDatabaseClock } from './database-clock.js';

export const SCHEMA = 'matchloom';

/** Each of the two queues holds one, to listen. */
const SERVER_CONNECTIONS = 5;

type Query = <Row>(sql: string, parameters?: readonly unknown[]) => Promise<PgQueryResult<Row>>;

/** What a client that listens is made of. */
interface Listener {
  readonly events: EventEmitter;
  readonly query: Query;
  release(broken?: boolean): void;
}

/** As much of `pg.Pool` as BullMQ uses. Each error passes through `mapError`. */
export function openJobPool(database: Database, mapError: (error: unknown) => unknown): PgPool {
  const { query, connect, end } = database.driver.embedded ? onEmbedded(database) : onServer(database);
  const rethrow = (error: unknown): Promise<never> => Promise.reject(mapError(error));
  return Object.assign(new EventEmitter(), {
    query: <Row>(sql: string, parameters?: readonly unknown[]) =>
      query<Row>(onDatabaseClock(sql), parameters).catch(rethrow),
    connect: () => connect().then(clientOver, rethrow),
    end,
  });
}

interface Connections {
  readonly query: Query;
  readonly connect: () => Promise<Listener>;
  readonly end: () => Promise<void>;
}

/** They are the engine's own, so that busy cycles never delay the renewal of a lock. */
function onServer({ driver }: Database): Connections {
  // BullMQ's SQL names its tables without their schema. It would keep a client whose LISTEN had failed on a standby.
  const purpose = { applicationName: 'matchloom jobs', searchPath: SCHEMA, needsPrimary: true };
  const pool = (driver as ServerDriver).addPool(SERVER_CONNECTIONS, purpose);
  let listeners = 0;
  return {
    async query<Row>(sql: string, parameters?: readonly unknown[]) {
      const connection = await pool.connect();
      return connection.query<Row>(sql, parameters).finally(() => connection.release());
    },
    // Each has a share of its own, since it is held for good.
    connect: () => pool.connect({ domain: `listener ${listeners++}` }),
    end: () => pool.close(),
  };
}

/** Each statement takes its turn at the one connection, which no client holds. */
function onEmbedded(database: Database): Connections {
  const query: Query = (sql, parameters) => database.query(sql, parameters);
  const { events } = database.driver as EmbeddedDriver;
  return { query, connect: () => Promise.resolve({ events, query, release() {} }), end: () => Promise.resolve() };
}

/** On an `error` event, BullMQ releases the client and listens on a new one. */
function clientOver(listener: Listener): PgPoolClient {
  const client = new EventEmitter().on('error', () => {});
  const notify = (notification: unknown): boolean => client.emit('notification', notification);
  const fail = (error: unknown): boolean => client.emit('error', error);
  listener.events.on('notification', notify).on('lost', fail);
  return Object.assign(client, {
    query: listener.query,
    release(broken?: boolean) {
      listener.events.off('notification', notify).off('lost', fail);
      listener.release(broken);
    },
  });
}
