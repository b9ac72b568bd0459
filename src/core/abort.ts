import { setTimeout as sleep } from 'node:timers/promises';

/** Settles as `promise` does, unless the signal aborts first. What it stands for is then left to end by itself. */
export function untilAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Waits for `promise` up to a timeout, and ignores its failure. */
export async function bestEffort(promise: Promise<unknown>, timeoutMs: number): Promise<void> {
  await untilAborted(promise, AbortSignal.timeout(timeoutMs)).catch(() => {});
}

/** Ends early, with no error, when the signal aborts. */
export function sleepSeconds(seconds: number, signal: AbortSignal): Promise<void> {
  return sleep(seconds * 1000, undefined, { signal }).catch(() => {});
}
