import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { InputError, MatchloomError } from '../../../core/errors.js';
import type { Settings } from '../../../core/settings.js';
import type { Connection, Driver, Result } from '../database.js';
import { explainFault, sqlState, UnreachableError } from '../faults.js';

type ServerSettings = Pick<Settings, 'connections' | 'connectTimeout'>;

/** A pool of connections to a Postgres server. */
export class ServerDriver implements Driver {
  readonly embedded = false;
  private readonly pool: pg.Pool;
  /** Apart from the pool, so that cycles which hold locks cannot starve each other of connections. */
  private lockHolder: Promise<pg.Client> | undefined;
  private lastLockCall: Promise<void> = Promise.resolve();
  private readonly prepared = new WeakSet<pg.PoolClient>();
  private readonly lent = new Set<pg.PoolClient>();
  private readonly config: pg.ClientConfig;
  /** The server as messages name it: never with the password. */
  private readonly place: string;

  constructor(url: string, { connections, connectTimeout }: ServerSettings) {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.config = {
      connectionString: url,
      fallback_application_name: 'matchloom',
      connectionTimeoutMillis: connectTimeout * 1000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      types,
    };
    this.place = placeOf(this.config);
    this.pool = new pg.Pool({ ...this.config, max: connections });
    // A connection that dies rejects its query, or is dropped by the pool. Unheard, the event would end the process.
    this.pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async connect(): Promise<Connection> {
    const client = await this.pool.connect().catch((error: unknown) => Promise.reject(this.refusal(error)));
    const connection = this.connectionOver(client);
    if (this.prepared.has(client)) return connection;
    try {
      // Compiling a plan takes longer than any of our statements gains by it.
      await connection.query('set jit = off');
    } catch (error) {
      connection.release(true);
      throw error;
    }
    this.prepared.add(client);
    return connection;
  }

  async holdLock(key: number): Promise<() => Promise<void>> {
    try {
      const client = await (this.lockHolder ??= this.connectLockHolder());
      // A client takes one query at a time.
      const run = (sql: string): Promise<void> => {
        const send = async (): Promise<void> => {
          await client.query(sql, [key]);
        };
        return (this.lastLockCall = this.lastLockCall.then(send, send));
      };
      await run('select pg_advisory_lock($1)');
      // If this fails, the connection is gone, and the lock with it.
      return () => run('select pg_advisory_unlock($1)').catch(() => {});
    } catch (error) {
      throw this.refusal(error);
    }
  }

  /** Does not wait for the statements in hand, which may be hung: the server rolls them back. */
  async close(): Promise<void> {
    for (const client of this.lent) this.release(client, true);
    const holder = await this.lockHolder?.catch(() => undefined);
    await Promise.all([holder?.end(), this.pool.ending || this.pool.end()]);
  }

  private async connectLockHolder(): Promise<pg.Client> {
    const client = new pg.Client(this.config);
    const forget = (): void => void (this.lockHolder = undefined);
    client.on('error', forget);
    await client.connect().catch((error: unknown) => {
      forget();
      throw error;
    });
    return client;
  }

  private connectionOver(client: pg.PoolClient): Connection {
    this.lent.add(client);
    let lost = false;
    const explained = <Value>(work: Promise<Value>): Promise<Value> =>
      work.catch((error: unknown) => {
        if (!isLostConnection(error)) throw explainFault(error);
        lost = true;
        throw this.unreachable('Lost the connection to', error);
      });
    return {
      query: <Row>(sql: string, parameters?: readonly unknown[]) =>
        explained(client.query(sql, parameters as unknown[]).then(lastResult<Row>)),
      copyIn: (target, data) => explained(copyIn(client, target, data)),
      copyOut: (select) => explained(copyOut(client, select)),
      release: (broken) => this.release(client, broken || lost),
    };
  }

  private release(client: pg.PoolClient, broken: boolean): void {
    if (this.lent.delete(client)) client.release(broken);
  }

  private refusal(error: unknown): MatchloomError {
    if (!/^(28|3D|42501)/.test(sqlState(error) ?? '') && !/password/.test(reasonOf(error))) {
      return this.unreachable('Cannot reach', error);
    }
    return new MatchloomError({
      code: 'login-refused',
      problem: `The database at ${this.place} refused the connection: ${reasonOf(error)}.`,
      fix: 'Check the user, the password and the name of the database in its URL.',
    });
  }

  private unreachable(what: string, cause: unknown): UnreachableError {
    return new UnreachableError({
      code: 'database-unreachable',
      problem: `${what} the database at ${this.place}: ${reasonOf(cause)}.`,
      fix: 'Check that the server is running, and that the database URL names it.',
      cause,
    });
  }
}

function placeOf(config: pg.ClientConfig): string {
  try {
    const { host, port, database } = new pg.Client(config);
    return `${host}:${port}/${database ?? ''}`;
  } catch (error) {
    // No cause: the parser's error holds the URL, password and all.
    const isFile = error instanceof Error && 'path' in error;
    throw new InputError({
      code: 'bad-database-url',
      problem: `The database URL cannot be used${isFile ? `: ${error.message}` : ''}.`,
      fix: 'Write it as postgres://user:password@host:5432/database, with special characters percent-encoded.',
    });
  }
}

function lastResult<Row>(results: pg.QueryResult | pg.QueryResult[]): Result<Row> {
  const { rows, rowCount } = Array.isArray(results) ? results[results.length - 1] : results;
  return { rows: rows as Row[], rowCount: rowCount ?? 0 };
}

/** The server holds each message whole. */
const COPY_MESSAGE_BYTES = 2 ** 20;

function copyIn(client: pg.PoolClient, target: string, data: Uint8Array): Promise<void> {
  const stream = client.query(copyStreams.from(`copy ${target} from stdin (format binary)`));
  for (let at = 0; at < data.length; at += COPY_MESSAGE_BYTES) stream.write(data.subarray(at, at + COPY_MESSAGE_BYTES));
  return finished(stream.end());
}

async function copyOut(client: pg.PoolClient, select: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  const stream = client.query(copyStreams.to(`copy (${select}) to stdout (format binary)`));
  stream.on('data', (piece: Buffer) => pieces.push(piece));
  await once(stream, 'end');
  return Buffer.concat(pieces);
}

/** The server ends a session with these states; an error without a state comes from the socket, unless it is a bug. */
function isLostConnection(error: unknown): boolean {
  const state = sqlState(error);
  return state ? /^(08|57P|25P03)/.test(state) : !(error instanceof TypeError || error instanceof RangeError);
}

function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
