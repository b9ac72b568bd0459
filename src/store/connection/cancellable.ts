import type { Connection } from './database.js';

/** When the signal aborts, the connection is given up as broken, and its statements reject with the signal's reason. */
export function cancellable(connection: Connection, signal: AbortSignal): Connection {
  const inHand = new Set<(reason: unknown) => void>();
  let isReleased = false;

  function release(broken?: boolean): void {
    if (isReleased) return;
    isReleased = true;
    signal.removeEventListener('abort', cancel);
    connection.release(broken);
  }

  function cancel(): void {
    for (const reject of inHand) reject(signal.reason);
    release(true);
  }

  function run<Value>(send: () => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      inHand.add(reject);
      void send()
        .then(resolve, reject)
        .finally(() => inHand.delete(reject));
    });
  }

  if (signal.aborted) release();
  else signal.addEventListener('abort', cancel);
  return {
    query(sql, parameters) {
      // A commit that has been sent is seen through, so that its caller learns whether it took effect.
      if (sql === 'commit') signal.removeEventListener('abort', cancel);
      return run(() => connection.query(sql, parameters));
    },
    copyIn: (target, data) => run(() => connection.copyIn(target, data)),
    copyOut: (select) => run(() => connection.copyOut(select)),
    release,
  };
}
