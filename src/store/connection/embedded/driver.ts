import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../../../core/built-file.js';
import { MatchloomError } from '../../../core/errors.js';
import type { Connection, Driver, Result } from '../database.js';
import { lockDirectory } from './directory-lock.js';
import type { Reply, Request } from './thread.js';
import { explainFault } from '../faults.js';

/** The major version of the Postgres inside PGlite, which opens no other's files. */
const POSTGRES_MAJOR = '19';

/** PGlite on its own thread. Its one connection is lent to one caller at a time, in the order of asking. */
export class EmbeddedDriver implements Driver {
  readonly embedded = true;
  /** Emits `notification` with `{channel, payload}`, for the channels that a LISTEN has named. */
  readonly events = new EventEmitter();
  private readonly thread: Worker;
  private lastTurn: Promise<void> = Promise.resolve();
  private lastCall: Promise<unknown> = Promise.resolve();
  private waiting: { resolve: (value: unknown) => void; reject: (error: unknown) => void } | undefined;
  private ended: MatchloomError | undefined;
  private closing: Promise<void> | undefined;

  static async open(data: string): Promise<EmbeddedDriver> {
    const directory = resolve(data, 'postgres');
    const lock = lockDirectory(data);
    if ('holder' in lock) {
      throw new MatchloomError({
        code: 'database-in-use',
        problem: `The embedded database in ${data} is in use by ${lock.holder}. One process at a time can open it.`,
        fix: 'Wait for it to end. If it is a matchloom server, use its HTTP API or console. To share a database among processes, use a Postgres server.',
      });
    }
    const driver = new EmbeddedDriver(directory, lock.unlock);
    try {
      checkVersion(directory);
      await driver.call({ call: 'open' });
      return driver;
    } catch (cause) {
      await driver.stop();
      if (cause instanceof MatchloomError) throw cause;
      throw new MatchloomError({
        code: 'embedded-database-failed',
        problem: `Cannot open the embedded database in ${data}: ${(cause as Error).message}.`,
        fix: 'Check that the disk has room. If the files are damaged, restore the directory from a backup, or name another.',
        cause,
      });
    }
  }

  private constructor(
    directory: string,
    private readonly unlock: () => void,
  ) {
    this.thread = new Worker(builtFile('store/connection/embedded/thread.js'), { workerData: directory, execArgv: [] });
    this.thread.on('message', (reply: Reply) => {
      if ('notification' in reply) this.events.emit('notification', reply.notification);
      else if ('panic' in reply) this.end(`has stopped: ${reply.panic}`, 'Free some space if its disk is full. ');
      else if ('value' in reply) this.waiting?.resolve(reply.value);
      else this.waiting?.reject(explainFault(Object.assign(new Error(), reply.error)));
    });
    this.thread.on('error', (error: Error) => this.end(`has stopped: ${error.message}`));
    this.thread.on('exit', () => this.end('is closed'));
  }

  async connect(): Promise<Connection> {
    const turn = this.lastTurn;
    let release!: () => void;
    this.lastTurn = new Promise((done) => (release = done));
    await turn;
    return {
      query: <Row>(sql: string, parameters?: readonly unknown[]) =>
        this.call<Result<Row>>({ call: 'query', sql, parameters }),
      copyIn: (target, data) => this.call<void>({ call: 'copyIn', target, data }),
      copyOut: async (select) => Buffer.from(await this.call<ArrayBuffer>({ call: 'copyOut', select })),
      // The connection cannot be replaced, so a broken one is cleared of its transaction.
      release: (broken) =>
        broken ? void this.call({ call: 'query', sql: 'rollback' }).then(release, release) : release(),
    };
  }

  async holdLock(key: number): Promise<() => Promise<void>> {
    const run = async (sql: string): Promise<void> => {
      const connection = await this.connect();
      await connection.query(sql, [key]).finally(() => connection.release());
    };
    await run('select pg_advisory_lock($1)');
    return () => run('select pg_advisory_unlock($1)').catch(() => {});
  }

  /** Waits for the statement in hand, but not for a transaction, which is rolled back. */
  close(): Promise<void> {
    return (this.closing ??= this.call({ call: 'close' }).then(
      () => this.stop(),
      () => this.stop(),
    ));
  }

  private async stop(): Promise<void> {
    await this.thread.terminate();
    this.unlock();
  }

  private call<Value>(request: Request): Promise<Value> {
    const send = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        if (request.call !== 'close' && this.closing) this.ended ??= endedError('is closed');
        if (this.ended && (request.call !== 'close' || this.thread.threadId < 0)) throw this.ended;
        this.waiting = { resolve, reject };
        this.thread.ref();
        this.thread.postMessage(request);
      }).finally(() => this.thread.unref());
    return (this.lastCall = this.lastCall.then(send, send)) as Promise<Value>;
  }

  private end(how: string, firstFix?: string): void {
    this.ended ??= endedError(how, firstFix);
    this.waiting?.reject(this.ended);
  }
}

function endedError(how: string, firstFix = ''): MatchloomError {
  return new MatchloomError({
    code: 'embedded-database-failed',
    problem: `The embedded database ${how}.`,
    fix: `${firstFix}Open it again; what was committed is kept.`,
  });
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
