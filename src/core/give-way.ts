import { setImmediate } from 'node:timers/promises';

/** Lets other events in between two steps of long work on the main thread, and stops it if asked to. */
export async function giveWay(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
