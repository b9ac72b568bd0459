// Each domain gets a share of the server. Requests past it wait, with their bodies unread, and domains take turns.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { TransientError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { FairQueue, type QueueLimits } from '../core/long-work/fair-queue.js';
import { type App, ended, type ServerParts, untilClientLeaves } from './app.js';

/** Each kind has its own queue, so that a domain's blocked writes do not hold up its reads. */
type RequestKind = keyof typeof LIMITS.requestsInFlight;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Where the method and the size of the body do not tell. */
    kind?: RequestKind;
  }
}

/** A `FairQueue` in which a request waits only so long, and only while its client does. */
class RequestQueue {
  private readonly queue: FairQueue;

  constructor(private readonly limits: QueueLimits & { waitSeconds: number }) {
    this.queue = new FairQueue(limits);
  }

  async run<Value>(domain: string, reply: FastifyReply, work: () => Promise<Value>): Promise<Value> {
    const [clientLeft, waiting] = [untilClientLeaves(reply), new AbortController()];
    clientLeft.throwIfAborted();
    const leave = (): void => waiting.abort(clientLeft.reason);
    const timer = setTimeout(
      () => waiting.abort(queueTimeout(this.limits.waitSeconds)),
      this.limits.waitSeconds * 1000,
    );
    clientLeft.addEventListener('abort', leave);
    try {
      return await this.queue.run(domain, waiting.signal, () => (clearTimeout(timer), work()));
    } finally {
      clearTimeout(timer);
      clientLeft.removeEventListener('abort', leave);
    }
  }
}

/** Call it after `addGuard`, so that only a domain's own callers can use up its share. */
export function addAdmission(app: App, { settings: { connections } }: ServerParts): void {
  const { read, write, upload, download } = LIMITS.requestsInFlight;
  const queues: Record<RequestKind, RequestQueue> = {
    read: new RequestQueue({ ...read, runningPerDomain: Math.max(read.runningPerDomain, connections) }),
    // Just under a domain's half of the pool, so that blocked writes leave a connection for its reads.
    write: new RequestQueue({
      ...write,
      runningPerDomain: Math.max(write.runningPerDomain, Math.floor(connections / 2) - 1),
    }),
    upload: new RequestQueue(upload),
    download: new RequestQueue(download),
  };

  app.addHook('onRequest', async (request, reply) => {
    if (!request.caller) return;
    const { domain = request.caller.domain ?? '' } = request.params as { domain?: string };
    await new Promise<void>((admit, refuse) => {
      queues[kindOf(request)].run(domain, reply, () => (admit(), ended(reply))).catch(refuse);
    });
  });
}

function kindOf({ method, headers, routeOptions }: FastifyRequest): RequestKind {
  const mayBeLarge = 'transfer-encoding' in headers && routeOptions.bodyLimit >= LIMITS.requestBytes;
  if (mayBeLarge || Number(headers['content-length']) > 2 * LIMITS.nodeBytes) return 'upload';
  return routeOptions.config.kind ?? (method === 'GET' || method === 'HEAD' ? 'read' : 'write');
}

function queueTimeout(seconds: number): TransientError {
  return new TransientError({
    code: 'queue-timeout',
    problem: `The request waited ${seconds} s for earlier ones to end, and was not begun.`,
    fix: 'Make fewer at once, and try again.',
  });
}
