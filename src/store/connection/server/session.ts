import { EventEmitter } from 'node:events';
import type pg from 'pg';
import type { Result, Session } from '../database.js';
import { explainFault, sqlState } from '../faults.js';
import { preparedName } from '../prepared.js';
import { copyIn, copyOut } from './copy.js';
import type { Backend } from './session-settings.js';
import { endsConnection, loss, Silence } from './socket-faults.js';

/** Tells a slow statement from one that will never be answered. A server that hangs enforces no timeout of its own. */
export interface Watchdog {
  /** How long a statement runs before the question is asked, and between askings. */
  readonly everySeconds: number;
  isLost(backend: Backend, isSending: boolean): Promise<boolean>;
}

/** A standby may be read, but the server's name may soon lead to the primary again. */
const READ_ONLY_LIFETIME_MS = 1000;

const GOODBYE_MS = 1000;

/** One connection to a server. Its faults come explained. */
export class ServerSession implements Session {
  /** Emits `notification`, and `lost` with the error. */
  readonly events = new EventEmitter();
  private fault: Error | undefined;
  private statements = 0;
  private expiresAt: number;

  constructor(
    private readonly client: pg.Client,
    private readonly backend: Backend,
    private readonly place: string,
    private readonly watchdog: Watchdog,
  ) {
    this.expiresAt = backend.isReadOnly ? performance.now() + READ_ONLY_LIFETIME_MS : Infinity;
    client.on('error', (error) => this.lose(error));
    client.on('notification', (notification) => this.events.emit('notification', notification));
  }

  get isBusy(): boolean {
    return this.statements > 0;
  }

  get isUsable(): boolean {
    return !this.fault && performance.now() < this.expiresAt;
  }

  query<Row>(sql: string, parameters?: readonly unknown[]): Promise<Result<Row>> {
    const statement = { name: preparedName(sql), text: sql, values: parameters as unknown[] };
    return this.run(() => this.client.query(statement).then(lastResult<Row>));
  }

  copyIn(target: string, data: Uint8Array): Promise<void> {
    return this.run(() => copyIn(this.client, target, data));
  }

  copyOut(select: string): Promise<Buffer> {
    return this.run(() => copyOut(this.client, select));
  }

  /** Waits for no statement: the server cancels it, and rolls back. */
  async close(): Promise<void> {
    this.fault ??= loss(this.place, new Error('it was closed'));
    const deadline = setTimeout(() => this.client.connection.stream.destroy(), GOODBYE_MS);
    await this.client.end();
    clearTimeout(deadline);
  }

  private async run<Value>(send: () => Promise<Value>): Promise<Value> {
    if (this.fault) throw this.fault;
    const stopWatching = this.watch();
    this.statements++;
    try {
      return await send();
    } catch (error) {
      if (sqlState(error) === '25006') this.expiresAt = 0;
      throw endsConnection(error) ? this.lose(error) : explainFault(error);
    } finally {
      this.statements--;
      stopWatching();
    }
  }

  private watch(): () => void {
    const { client, backend, watchdog } = this;
    const started = performance.now();
    let isAnswered = false;
    const check = async (): Promise<void> => {
      const isLost = await watchdog.isLost(backend, client.connection.stream.writableLength > 0);
      if (isAnswered) return;
      if (isLost) this.lose(new Silence(Math.round((performance.now() - started) / 1000)));
      else timer.refresh();
    };
    // If it was this process that stood still, the answer waits in the socket, and is read first.
    const timer = setTimeout(() => setImmediate(() => void check()), watchdog.everySeconds * 1000);
    return () => {
      isAnswered = true;
      clearTimeout(timer);
    };
  }

  private lose(error: unknown): Error {
    if (this.fault) return this.fault;
    this.fault = loss(this.place, error);
    this.client.connection.stream.destroy();
    this.events.emit('lost', this.fault);
    return this.fault;
  }
}

function lastResult<Row>(results: pg.QueryResult | pg.QueryResult[]): Result<Row> {
  const { rows, rowCount } = Array.isArray(results) ? results[results.length - 1] : results;
  return { rows: rows as Row[], rowCount: rowCount ?? 0 };
}
