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
  /** A broken connection is closed, not used again. */
  release(broken?: boolean): void;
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

  /** `work` must use the session that it is given: on the embedded database, any other query waits for it to end. */
  async transaction<Value>(work: (session: Session) => Promise<Value>, mode?: TransactionMode): Promise<Value> {
    const transaction = await this.begin(mode);
    try {
      const value = await work(transaction.session);
      await transaction.session.query('commit');
      transaction.session.release();
      return value;
    } catch (error) {
      await transaction.rollBack();
      throw error;
    }
  }

  /** Streams what `read` yields, all from one moment of the database, and ends the transaction however the reader stops. */
  async *readConsistently<Item>(read: (session: Session) => AsyncIterable<Item>): AsyncGenerator<Item> {
    const transaction = await this.begin('repeatable read, read only');
    try {
      yield* read(transaction.session);
    } finally {
      await transaction.rollBack();
    }
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private async begin(
    mode: TransactionMode = 'read committed',
  ): Promise<{ session: Connection; rollBack: () => Promise<void> }> {
    const session = await this.driver.connect(this.borrower);
    const rollBack = (): Promise<void> =>
      session.query('rollback').then(
        () => session.release(),
        () => session.release(true),
      );
    try {
      await session.query(`begin isolation level ${mode}`);
    } catch (error) {
      session.release(true);
      throw error;
    }
    return { session, rollBack };
  }

  private async borrow<Value>(work: (session: Session) => Promise<Value>): Promise<Value> {
    const connection = await this.driver.connect(this.borrower);
    try {
      return await work(connection);
    } finally {
      connection.release();
    }
  }
}
