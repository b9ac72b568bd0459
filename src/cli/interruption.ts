import { constants } from 'node:os';
import type { Messages } from './terminal/messages.js';

export class Interrupted extends Error {
  /** What a shell gives a process that this signal ended. */
  readonly exitStatus: number;

  constructor(signalName: NodeJS.Signals) {
    super(`Stopped by ${signalName}.`);
    this.exitStatus = 128 + constants.signals[signalName];
  }
}

/** `npm start` passes Ctrl-C on to a process that has had it from the terminal already. */
const ECHO_MS = 500;

/** Aborts on the first Ctrl-C or SIGTERM, so that work can stop cleanly. A second ends the process at once. */
export function interruption(messages: Messages): AbortSignal {
  const stop = new AbortController();
  let firstAt = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(name, () => {
      const reason = new Interrupted(name);
      if (stop.signal.aborted) {
        if (performance.now() - firstAt > ECHO_MS) process.exit(reason.exitStatus);
        return;
      }
      firstAt = performance.now();
      stop.abort(reason);
      if (name === 'SIGINT') setTimeout(() => messages.say('Stopping. Ctrl-C again ends it at once.'), 2000).unref();
    });
  return stop.signal;
}
