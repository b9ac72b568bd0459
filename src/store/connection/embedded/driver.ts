import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MatchloomError, TransientError } from '../../../core/errors.js';
import { explainMachineFault } from '../../../core/machine-faults.js';
import { SETTINGS } from '../../../core/settings.js';
import type { Borrower, Driver, ListeningConnection, Result } from '../database.js';
import { Shares } from '../shares.js';
import { lockDirectory } from './directory-lock.js';
import { closedError, Instance } from './instance.js';

/** The major version of the Postgres inside PGlite, which opens no other's files. */
const POSTGRES_MAJOR = '19';

/** After a reopening has failed, as on a disk that is still full, calls get its error for this long. */
const REOPEN_PAUSE_MS = 3000;

/** The embedded database's one connection, lent to one caller at a time. If the database dies, the next call reopens it. */
export class EmbeddedDriver implements Driver {
  readonly embedded = true;
  /** As those of its connection. */
  readonly events = new EventEmitter();
  /** How often the connection has been lent. */
  loans = 0;
  /** The advisory locks that are held. */
  locks = 0;
  private readonly directory: string;
  private readonly shares: Shares;
  private instance: Instance | undefined;
  private failure: { error: unknown; at: number } | undefined;
  private closing: Promise<void> | undefined;

  static async open(data: string, waitSeconds = SETTINGS.statementTimeout.default): Promise<EmbeddedDriver> {
    const lock = lockDirectory(data);
    if ('holder' in lock) {
      throw new MatchloomError({
        code: 'database-in-use',
        problem: `The embedded database in ${data} is in use by ${lock.holder}. One process at a time can open it.`,
        fix: 'Wait for it to end. If it is a matchloom server, use its HTTP API or console. To share a database among processes, use a Postgres server.',
      });
    }
    const driver = new EmbeddedDriver(data, waitSeconds, lock.unlock);
    try {
      await driver.running();
      return driver;
    } catch (error) {
      await driver.close();
      throw error;
    }
  }

  private constructor(
    private readonly data: string,
    waitSeconds: number,
    private readonly unlock: () => void,
  ) {
    this.directory = resolve(data, 'postgres');
    this.shares = new Shares(1, waitSeconds);
  }

  get isClosed(): boolean {
    return this.closing !== undefined;
  }

  async connect(borrower: Borrower = {}): Promise<ListeningConnection> {
    const handBack = await this.shares.take(borrower);
    // A loan stays with its instance, so that the rest of a transaction that died is never run on the next.
    const instance = await this.running().catch((error: unknown) => {
      handBack();
      throw error;
    });
    this.loans++;
    let isLent = true;
    return {
      events: this.events,
      query: <Row>(sql: string, parameters?: readonly unknown[]) =>
        instance.call<Result<Row>>({ call: 'query', sql, parameters }),
      copyIn: (target, data) => instance.call<void>({ call: 'copyIn', target, data }),
      copyOut: async (select) => Buffer.from(await instance.call<ArrayBuffer>({ call: 'copyOut', select })),
      release(broken) {
        if (!isLent) return;
        isLent = false;
        // The connection cannot be replaced, so a broken one is cleared of its transaction.
        if (broken) instance.call({ call: 'query', sql: 'rollback' }).then(handBack, handBack);
        else handBack();
      },
    };
  }

  async holdLock(key: number): Promise<() => Promise<void>> {
    const run = async (sql: string): Promise<void> => {
      const connection = await this.connect();
      await connection.query(sql, [key]).finally(() => connection.release());
    };
    await run('select pg_advisory_lock($1)');
    this.locks++;
    return () => {
      this.locks--;
      return run('select pg_advisory_unlock($1)').catch(() => {});
    };
  }

  close(): Promise<void> {
    return (this.closing ??= Promise.resolve(this.instance?.close()).then(this.unlock));
  }

  /** Only for the holder of the connection, so never twice at once. */
  private async running(): Promise<Instance> {
    if (this.instance?.hasEnded) await this.instance.close();
    if (this.closing) throw closedError();
    if (this.instance && !this.instance.hasEnded) return this.instance;
    if (this.failure && performance.now() - this.failure.at < REOPEN_PAUSE_MS) throw this.failure.error;
    try {
      checkVersion(this.directory);
      this.instance = new Instance(this.directory, this.events);
      await this.instance.call({ call: 'open' });
      return this.instance;
    } catch (cause) {
      await this.instance?.close();
      this.failure = { error: cannotOpen(this.data, cause), at: performance.now() };
      throw this.failure.error;
    }
  }
}

function cannotOpen(data: string, cause: unknown): MatchloomError {
  if (cause instanceof MatchloomError) return cause;
  const { code, problem, fix } = explainMachineFault(cause) ?? {
    code: 'embedded-database-failed' as const,
    problem: `${(cause as Error).message}.`,
    fix: 'Check that the disk has room. If the files are damaged, restore the directory from a backup, or name another.',
  };
  return new TransientError({ code, problem: `Cannot open the embedded database in ${data}: ${problem}`, fix, cause });
}

function checkVersion(directory: string): void {
  if (!existsSync(directory)) return;
  const major = readFileSync(join(directory, 'PG_VERSION'), 'utf8').trim();
  if (major === POSTGRES_MAJOR) return;
  throw new MatchloomError({
    code: 'database-too-new',
    problem: `${directory} was written by Postgres ${major}, and this matchloom embeds Postgres ${POSTGRES_MAJOR}.`,
    fix: 'Use the version of matchloom that made it, or name another directory.',
  });
}
