import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import type { App } from './app.js';
import { HttpError } from './problems.js';

const WINDOW_MILLISECONDS = 60_000;

/** Throws once the sender is over the limit. Only a real key has its own allowance, so inventing keys gains nothing. */
type CountRequest = (request: FastifyRequest, key?: { id: string }) => Promise<void>;

export async function rateLimiter(app: App, perMinute: number): Promise<CountRequest> {
  if (perMinute === 0) return async () => {};
  await app.register(rateLimit, { global: false, max: perMinute, timeWindow: WINDOW_MILLISECONDS });
  const senders = new WeakMap<FastifyRequest, string>();
  const count = app.createRateLimit({ keyGenerator: (request) => senders.get(request)! });

  return async (request, key) => {
    // A socket that has closed has no address.
    senders.set(request, key?.id ?? normalizeIP(request.socket.remoteAddress ?? ''));
    const usage = await count(request);
    if (usage.isAllowed || !usage.isExceeded) return;
    const problem = `This ${key ? 'key' : 'address'} has passed the limit of ${perMinute} requests a minute.`;
    const fix = `Try again in ${usage.ttlInSeconds} s.`;
    throw new HttpError(429, { code: 'rate-limited', problem, fix }, { 'retry-after': String(usage.ttlInSeconds) });
  };
}
