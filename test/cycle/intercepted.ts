import { Database, type Connection } from '../../src/store/connection/database.js';

type Hook = (sql: string) => void | Promise<void>;

/** The same database, with hooks around each call. A hook may wait, or throw in the call's place. */
export function intercepted({ driver }: Database, before: Hook, after?: Hook): Database {
  async function around<Value>(sql: string, call: () => Promise<Value>) {
    await before(sql);
    const value = await call();
    await after?.(sql);
    return value;
  }
  return new Database({
    embedded: driver.embedded,
    holdLock: (key) => driver.holdLock(key),
    close: () => driver.close(),
    async connect(): Promise<Connection> {
      const connection = await driver.connect();
      return {
        query: (sql, parameters) => around(sql, () => connection.query(sql, parameters)),
        copyIn: (target, data) => around(`copy ${target}`, () => connection.copyIn(target, data)),
        copyOut: (select) => around(select, () => connection.copyOut(select)),
        release: (broken) => connection.release(broken),
      };
    },
  });
}

/** A promise that a test resolves to say that something has happened. */
export function signal() {
  let fire!: () => void;
  const fired = new Promise<void>((resolve) => (fire = resolve));
  return { fire, fired };
}
