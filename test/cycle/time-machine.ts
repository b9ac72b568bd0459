import { Database, type Connection } from '../../src/store/connection/database.js';
import type { Place, TestDatabases } from '../support/databases.js';

/** Tables that hold no group's state, and unlogged ones, which neither a standby nor the documented dump has. */
const NOT_COPIED = ['migrations', 'upkeep', 'staged_chunks', 'staged_lists'];

/**
 * Takes copies of all of matchloom's rows, and puts any of them back, between two transactions. To a process that is
 * what a failover or a restore does, and it takes milliseconds.
 */
export class TimeMachine {
  copies = 0;
  private connections = 0;
  private onIdle: (() => void) | undefined;
  private travelling: Promise<unknown> | undefined;

  static async install(databases: TestDatabases, place: Place, database: Database) {
    const { rows: tables } = await database.query<{ name: string; columns: string }>(
      `select relname as name, string_agg(quote_ident(attname), ', ') as columns
       from pg_class c join pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
       where relnamespace = 'matchloom'::regnamespace and relkind = 'r' and relname <> all ($1)
       -- The log comes last, since putting the nodes back writes to it.
       group by relname order by relname = 'changes'`,
      [NOT_COPIED],
    );
    const each = (statement: (name: string, columns: string) => string) =>
      tables.map(({ name, columns }) => `${statement(name, columns)};`).join('\n');
    await databases.server().asSuperuser(
      `create schema copies;
       grant usage on schema copies to matchloom;
       ${each((name, columns) => `create table copies.${name} as select 0 as copy, ${columns} from matchloom.${name} limit 0`)}
       create procedure copies.take(n integer) security definer language plpgsql as $$ begin
         ${each((name, columns) => `delete from copies.${name} where copy >= n; insert into copies.${name} select n, ${columns} from matchloom.${name}`)}
       end $$;
       create procedure copies.put_back(n integer) security definer set session_replication_role = replica
       language plpgsql as $$ begin
         delete from matchloom.staged_chunks; delete from matchloom.staged_lists;
         ${each(
           (name, columns) => `delete from matchloom.${name};
             insert into matchloom.${name} (${columns}) overriding system value select ${columns} from copies.${name} where copy = n`,
         )}
       end $$`,
      place.databaseUrl,
    );
    return new TimeMachine(database);
  }

  private constructor(private readonly database: Database) {}

  /** Gives the copy's number. */
  take() {
    return this.alone(async () => (await this.database.query(`call copies.take(${++this.copies})`), this.copies));
  }

  /** Copy 0 is the empty database. Later copies stay, so that one may also fail back. */
  putBack(copy: number) {
    return this.alone(() => this.database.query(`call copies.put_back(${copy})`));
  }

  /** The database as one process has it. Once that is killed, nothing of it gets through. */
  connectProcess() {
    const { driver } = this.database;
    let isDead = false;
    const database = new Database({
      embedded: false,
      holdLock: (key) => driver.holdLock(key),
      close: async () => {},
      connect: async (borrower): Promise<Connection> => {
        while (this.travelling) await this.travelling;
        if (isDead) throw new Error('killed');
        this.connections++;
        const leave = () => --this.connections === 0 && this.onIdle?.();
        const connection = await driver.connect(borrower).catch((error: unknown) => (leave(), Promise.reject(error)));
        return {
          query: (sql, parameters) => connection.query(sql, parameters),
          copyIn: (target, data) => connection.copyIn(target, data),
          copyOut: (select) => connection.copyOut(select),
          release: (broken) => (connection.release(broken), void leave()),
        };
      },
    });
    return { database, kill: () => void (isDead = true) };
  }

  /** Runs `work` while no process has a transaction open. */
  async alone<Value>(work: () => Promise<Value>) {
    while (this.travelling) await this.travelling;
    const idle = new Promise<void>((resolve) => (this.connections === 0 ? resolve() : (this.onIdle = resolve)));
    const done = idle.then(work);
    this.travelling = done.catch(() => {}).then(() => (this.travelling = undefined));
    return done;
  }
}
