import type { EventEmitter } from 'node:events';
import { cancellable } from './cancellable.js';

export interface Result<Row> {
  rows: Row[];
  /** The rows that a write touched, or that a read gave. */
  rowCount: number;
}

/**
 * Values arrive alike from both databases: bigint as a number, timestamps as Dates, bytea as a Uint8Array, and JSON
 * parsed. Pass JSON as text, cast by `$1::text::jsonb`.
 */
export interface Session {
  /** Without `parameters`, `sql` may hold several statements; the result is the last one's. */
  query<Row = Record<string, unknown>>(sql: string, parameters?: readonly unknown[]): Promise<Result<Row>>;
  /** Binary COPY into `table (columns)`, of what a `CopyWriter` made. */
  copyIn(target: string, data: Uint8Array): Promise<void>;
  /** Binary COPY of a select, for a `CopyReader`. The answer is held whole, so fetch in pages. */
  copyOut(select: string): Promise<Buffer>;
}

/** A session that is the caller's alone until it is released. */
export interface Connection extends Session {
  /** A broken connection is closed, not used again. That cancels its statement, and rolls its transaction back. */
  release(broken?: boolean): void;
}

export interface ListeningConnection extends Connection {
  /** Emits `notification` with `{channel, payload}`, for the channels that a LISTEN has named, and `lost` with an error. */
  readonly events: EventEmitter;
}

/** On whose behalf a connection is taken. */
export interface Borrower {
  /** The domain whose share of the pool it counts against. Cycles and upkeep name none, and have one share together. */
  readonly domain?: string;
  /** Takes one of the connections that are kept for such short statements, and that no domain can use up. */
  readonly reservedFor?: 'health' | 'heartbeats' | 'keys';
  /** Ends the wait for a connection, cancels the statement in hand, and rolls back. */
  readonly signal?: AbortSignal;
}

/** What differs between a server and the embedded database. */
export interface Driver {
  readonly embedded: boolean;
  /** The embedded database has one connection, so others wait while it is held. */
  connect(borrower?: Borrower): Promise<Connection>;
  /** Holds an advisory lock until the returned function is called, or this process dies. */
  holdLock(key: number): Promise<() => Promise<void>>;
  close(): Promise<void>;
}

export type TransactionMode = 'read committed' | 'repeatable read' | 'repeatable read, read only';

export class Database implements Session {
  constructor(
    readonly driver: Driver,
    private readonly borrower: Borrower = {},
  ) {}

  /** The same database, on another's behalf. A signal adds to the one that this has. */
  for({ signal, ...borrower }: Borrower): Database {
    const earlier = this.borrower.signal;
    const either = signal && earlier && signal !== earlier ? AbortSignal.any([earlier, signal]) : (signal ?? earlier);
    return new Database(this.driver, { ...this.borrower, ...borrower, signal: either });
  }

  query<Row = Record<string, unknown>>(sql: string, parameters?: readonly unknown[]): Promise<Result<Row>> {
    return this.borrow((session) => session.query<Row>(sql, parameters));
  }

  copyIn(target: string, data: Uint8Array): Promise<void> {
    return this.borrow((session) => session.copyIn(target, data));
  }

  copyOut(select: string): Promise<Buffer> {
    return this.borrow((session) => session.copyOut(select));
  }

  /** `work` must use the session that it is given: any other query may have to wait for this one's connection. */
  async transaction<Value>(
    work: (session: Session) => Promise<Value>,
    mode: TransactionMode = 'read committed',
  ): Promise<Value> {
    const connection = await this.connect();
    try {
      await connection.query(`begin isolation level ${mode}`);
      const value = await work(connection);
      await connection.query('commit');
      connection.release();
      return value;
    } catch (error) {
      await connection.query('rollback').then(
        () => connection.release(),
        () => connection.release(true),
      );
      throw error;
    }
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private async connect(): Promise<Connection> {
    const { signal } = this.borrower;
    const connection = await this.driver.connect(this.borrower);
    return signal ? cancellable(connection, signal) : connection;
  }

  private async borrow<Value>(work: (session: Session) => Promise<Value>): Promise<Value> {
    const connection = await this.connect();
    try {
      return await work(connection);
    } finally {
      connection.release();
    }
  }
}
