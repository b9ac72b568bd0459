import { MatchloomError } from '../../../core/errors.js';
import type { Settings } from '../../../core/settings.js';
import type { Borrower, Connection, Driver, ListeningConnection } from '../database.js';
import { Shares } from '../shares.js';
import { Pool } from './pool.js';
import { Server } from './server.js';
import type { Backend, Purpose } from './session-settings.js';
import type { Watchdog } from './session.js';
import { Silence } from './socket-faults.js';

export type ServerSettings = Pick<
  Settings,
  'connections' | 'connectTimeout' | 'poolTimeout' | 'lockTimeout' | 'statementTimeout'
>;

const RESERVED_CONNECTIONS = 3;

/** A heartbeat may meet the lock of its own cycle's publication. It must not hold up keys and health meanwhile. */
const RESERVED_LOCK_SECONDS = 0.1;

const PROBE_SECONDS = 2;

/** The pools of connections to a Postgres server. */
export class ServerDriver implements Driver {
  readonly embedded = false;
  private readonly server: Server;
  private readonly pools: Pool[] = [];
  private readonly general: Pool;
  private readonly reserved: Pool;
  private readonly locks: Pool;
  /** One connection holds all advisory locks, so that cycles cannot starve each other of connections. */
  private lockHolder: Promise<ListeningConnection> | undefined;
  private lastLockCall: Promise<unknown> = Promise.resolve();

  constructor(
    url: string,
    private readonly settings: ServerSettings,
  ) {
    const { connections, connectTimeout } = settings;
    this.server = new Server(url, connectTimeout);
    this.general = this.addPool(connections);
    this.locks = this.addPool(1, { needsPrimary: true });
    const purpose = {
      applicationName: 'matchloom',
      lockSeconds: RESERVED_LOCK_SECONDS,
      statementSeconds: connectTimeout,
    };
    const impatient: Watchdog = { everySeconds: connectTimeout, isLost: () => Promise.resolve(true) };
    this.reserved = new Pool(this.server, purpose, new Shares(RESERVED_CONNECTIONS, connectTimeout), impatient);
    this.pools.push(this.reserved);
  }

  connect(borrower: Borrower = {}): Promise<Connection> {
    return (borrower.reservedFor ? this.reserved : this.general).connect(borrower);
  }

  /** A further pool, which closes with the others. */
  addPool(size: number, purpose: Partial<Purpose> = {}): Pool {
    const { lockTimeout, statementTimeout, poolTimeout } = this.settings;
    const pool = new Pool(
      this.server,
      { applicationName: 'matchloom', lockSeconds: lockTimeout, statementSeconds: statementTimeout, ...purpose },
      new Shares(size, poolTimeout),
      { everySeconds: PROBE_SECONDS, isLost: (backend, isSending) => this.isLost(backend, isSending) },
    );
    this.pools.push(pool);
    return pool;
  }

  async holdLock(key: number): Promise<() => Promise<void>> {
    const holder = await (this.lockHolder ??= this.connectLockHolder());
    // A connection takes one statement at a time.
    const run = async (sql: string): Promise<void> => {
      const send = (): Promise<unknown> => holder.query(sql, [key]);
      await (this.lastLockCall = this.lastLockCall.then(send, send));
    };
    await run('select pg_advisory_lock($1)');
    // If this fails, the connection is gone, and the lock with it.
    return () => run('select pg_advisory_unlock($1)').catch(() => {});
  }

  async close(): Promise<void> {
    this.server.stopDialling();
    await Promise.all(this.pools.map((pool) => pool.close()));
  }

  private async connectLockHolder(): Promise<ListeningConnection> {
    try {
      const holder = await this.locks.connect();
      holder.events.once('lost', () => {
        this.lockHolder = undefined;
        holder.release(true);
      });
      return holder;
    } catch (error) {
      this.lockHolder = undefined;
      throw error;
    }
  }

  /** Asks on another connection. A statement is lost if the server is silent there too, or is not working on it. */
  private async isLost({ pid }: Backend, isSending: boolean): Promise<boolean> {
    let probe: Connection | undefined;
    try {
      probe = await this.reserved.connect({ reservedFor: 'health' });
      const { rows } = await probe.query<{ isIdle: boolean | null }>(
        `select state like 'idle%' and state_change < now() - make_interval(secs => $2) as "isIdle"
         from pg_catalog.pg_stat_activity where pid = $1`,
        [pid, this.settings.connectTimeout],
      );
      return rows.length === 0 || (rows[0].isIdle === true && !isSending);
    } catch (error) {
      // A refusal, such as for too many connections, is an answer.
      return error instanceof MatchloomError && error.cause instanceof Silence;
    } finally {
      probe?.release();
    }
  }
}
