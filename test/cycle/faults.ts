import { expect, onTestFinished } from 'vitest';
import type { Step } from '../../src/cycle/observer.js';
import type { CycleParts } from '../../src/cycle/parts.js';
import { Database, type Connection } from '../../src/store/connection/database.js';
import { UnreachableError } from '../../src/store/connection/faults.js';

type OnStep = NonNullable<CycleParts['onStep']>;

/** Holds up or fails a named step: at each try, or only at the `nth`. The test fails if that moment never comes. */
export function at(step: Step, fault: () => unknown, { when = 'before', nth = 0 } = {}): OnStep {
  let [tries, fired] = [0, 0];
  onTestFinished(() => expect(fired, `faults injected ${when} the step "${step}"`).toBeGreaterThan(0));
  return (...moment) => {
    if (moment[0] !== step || moment[1] !== when || (++tries !== nth && nth > 0)) return undefined;
    fired++;
    return fault();
  };
}

export function injecting(...faults: OnStep[]): Pick<CycleParts, 'onStep'> {
  return { onStep: (...moment) => Promise.all(faults.map(async (fault) => fault(...moment))) };
}

export const never = () => new Promise<never>(() => {});

export const lostConnection = () =>
  Promise.reject(new UnreachableError({ code: 'database-unreachable', problem: 'Lost.', fix: '' }));

type Hook = (call: 'commit' | 'heartbeat' | 'other') => unknown;

/** The same database, with hooks around each call. A hook may wait, or throw in the call's place. */
export function intercepted({ driver }: Database, before: Hook, after?: Hook): Database {
  return new Database({
    embedded: driver.embedded,
    holdLock: (key) => driver.holdLock(key),
    close: () => driver.close(),
    async connect(borrower): Promise<Connection> {
      const connection = await driver.connect(borrower);
      async function around<Value>(call: () => Promise<Value>, isCommit = false) {
        const kind = isCommit ? 'commit' : borrower?.reservedFor === 'heartbeats' ? 'heartbeat' : 'other';
        await before(kind);
        const value = await call();
        await after?.(kind);
        return value;
      }
      return {
        query: (sql, parameters) => around(() => connection.query(sql, parameters), sql === 'commit'),
        copyIn: (target, data) => around(() => connection.copyIn(target, data)),
        copyOut: (select) => around(() => connection.copyOut(select)),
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
