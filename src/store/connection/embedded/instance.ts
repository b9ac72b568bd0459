import type { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../../../core/built-file.js';
import { MatchloomError, TransientError } from '../../../core/errors.js';
import { explainFault } from '../faults.js';
import type { Reply, Request } from './thread.js';

/** PGlite on its own thread, from its start until it is closed or dies. It takes one call at a time. */
export class Instance {
  private readonly thread: Worker;
  private lastCall: Promise<unknown> = Promise.resolve();
  private waiting: { resolve: (value: unknown) => void; reject: (error: unknown) => void } | undefined;
  private ended: MatchloomError | undefined;
  private isClosing = false;

  /** `events` gets each `notification`, and `lost` if it dies. */
  constructor(
    directory: string,
    private readonly events: EventEmitter,
  ) {
    this.thread = new Worker(builtFile('store/connection/embedded/thread.js'), { workerData: directory, execArgv: [] });
    this.thread.on('message', (reply: Reply) => {
      if ('notification' in reply) events.emit('notification', reply.notification);
      else if ('panic' in reply) this.end(reply.panic);
      else if ('value' in reply) this.waiting?.resolve(reply.value);
      else this.waiting?.reject(explainFault(Object.assign(new Error(), reply.error)));
    });
    this.thread.on('error', (error: Error) => this.end(error.message));
    this.thread.on('exit', () => this.end('its thread has ended'));
  }

  get hasEnded(): boolean {
    return this.ended !== undefined;
  }

  call<Value>(request: Request): Promise<Value> {
    const send = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        if (this.isClosing && request.call !== 'close') throw closedError();
        if (this.ended) throw this.ended;
        this.waiting = { resolve, reject };
        this.thread.ref();
        this.thread.postMessage(request);
      }).finally(() => {
        // A call that comes during the close must not let the process end before the thread has.
        if (!this.isClosing) this.thread.unref();
      });
    return (this.lastCall = this.lastCall.then(send, send)) as Promise<Value>;
  }

  /** Waits for the statement in hand, but not for a transaction, which is rolled back. */
  async close(): Promise<void> {
    this.isClosing = true;
    await this.call({ call: 'close' }).catch(() => {});
    await this.thread.terminate();
  }

  private end(reason: string): void {
    if (this.ended) return;
    this.ended = new TransientError({
      code: 'embedded-database-failed',
      problem: `The embedded database has stopped: ${reason}.`,
      fix: 'Free some space if its disk is full, and try again. It reopens by itself, with all that was committed.',
    });
    this.waiting?.reject(this.ended);
    if (!this.isClosing) this.events.emit('lost', this.ended);
  }
}

export function closedError(): MatchloomError {
  return new MatchloomError({
    code: 'embedded-database-failed',
    problem: 'The embedded database is closed.',
    fix: 'Open it again; what was committed is kept.',
  });
}
