import { TransientError } from '../errors.js';

export interface QueueLimits {
  readonly running: number;
  readonly runningPerDomain: number;
  readonly waitingPerDomain: number;
}

interface Share {
  running: number;
  /** Each starts one caller's work. */
  readonly waiting: Set<() => void>;
}

/** Runs a limited number of calls at once. Domains take turns at a free place, and one that asks too much is refused. */
export class FairQueue {
  private running = 0;
  /** The domain that was served longest ago comes first. */
  private readonly shares = new Map<string, Share>();

  constructor(private readonly limits: QueueLimits) {}

  /** Aborting the signal gives up the wait. Once `work` has started, it must heed the signal itself. */
  async run<Value>(domain: string, signal: AbortSignal | undefined, work: () => Promise<Value>): Promise<Value> {
    signal?.throwIfAborted();
    const share = this.shares.get(domain) ?? { running: 0, waiting: new Set() };
    if (share.waiting.size >= this.limits.waitingPerDomain) throw tooBusy(share.waiting.size);
    this.shares.set(domain, share);
    await this.place(share, signal);
    try {
      return await work();
    } finally {
      this.running--;
      share.running--;
      this.shares.delete(domain);
      this.shares.set(domain, share);
      this.startWaiting();
    }
  }

  private place({ waiting }: Share, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        waiting.delete(start);
        reject(signal!.reason);
      };
      const start = (): void => {
        waiting.delete(start);
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      signal?.addEventListener('abort', leave, { once: true });
      waiting.add(start);
      this.startWaiting();
    });
  }

  private startWaiting(): void {
    for (const [domain, share] of this.shares) {
      const [start] = share.waiting;
      if (!start && share.running === 0) this.shares.delete(domain);
      if (!start || this.running >= this.limits.running || share.running >= this.limits.runningPerDomain) continue;
      this.running++;
      share.running++;
      start();
    }
  }
}

function tooBusy(waiting: number): TransientError {
  return new TransientError({
    code: 'too-busy',
    problem: `${waiting.toLocaleString('en')} calls of this domain are already waiting.`,
    fix: 'Make fewer at once, and try again when some have ended.',
  });
}
