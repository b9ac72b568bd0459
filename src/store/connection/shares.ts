import { TransientError } from '../../core/errors.js';
import type { Borrower } from './database.js';

interface Share {
  held: number;
  readonly waiting: Set<() => void>;
}

/**
 * Divides a pool's connections among its borrowers. One may take another only while it holds fewer than are free, so the
 * first gets at most half, the next half of the rest, and so on. Borrowers that wait are served round robin.
 */
export class Shares {
  /** The one that was served last comes last. */
  private readonly shares = new Map<string, Share>();

  constructor(
    private free: number,
    private readonly timeoutSeconds: number,
  ) {}

  /** Waits for the right to a connection, and gives the function that hands it back. */
  take({ domain, reservedFor, signal }: Borrower): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const name = reservedFor ?? `domain ${domain ?? ''}`;
      const share = this.shares.get(name) ?? { held: 0, waiting: new Set() };
      this.shares.set(name, share);
      if (share.held < this.free) return resolve(this.grant(name, share));

      const stopWaiting = (): void => {
        clearTimeout(deadline);
        signal?.removeEventListener('abort', abort);
        share.waiting.delete(serve);
      };
      const serve = (): void => {
        stopWaiting();
        resolve(this.grant(name, share));
      };
      const giveUp = (reason: unknown): void => {
        stopWaiting();
        this.forgetIfUnused(name, share);
        reject(reason);
      };
      const abort = (): void => giveUp(signal?.reason);
      const deadline = setTimeout(() => giveUp(noneFree(this.timeoutSeconds)), this.timeoutSeconds * 1000);
      signal?.addEventListener('abort', abort);
      share.waiting.add(serve);
    });
  }

  private grant(name: string, share: Share): () => void {
    share.held++;
    this.free--;
    this.shares.delete(name);
    this.shares.set(name, share);
    return () => {
      share.held--;
      this.free++;
      this.forgetIfUnused(name, share);
      this.serveWaiting();
    };
  }

  private serveWaiting(): void {
    // A share that is served moves to the end, where this loop meets it again.
    for (const { held, waiting } of this.shares.values()) if (held < this.free) waiting.values().next().value?.();
  }

  private forgetIfUnused(name: string, { held, waiting }: Share): void {
    if (held === 0 && waiting.size === 0) this.shares.delete(name);
  }
}

function noneFree(seconds: number): TransientError {
  return new TransientError({
    code: 'database-busy',
    problem: `No connection to the database came free within ${seconds} s.`,
    fix: 'Try again with fewer calls at once. On a server, the settings connections and poolTimeout allow more.',
  });
}
