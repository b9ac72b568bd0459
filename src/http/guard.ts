import type { FastifyRequest } from 'fastify';
import { createHash, timingSafeEqual } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import type { Key } from '../library/api/records.js';
import type { App, ServerParts } from './app.js';
import { isForeign, isLoopback } from './loopback.js';
import { HttpError } from './problems.js';
import { rateLimiter } from './rate-limit.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Without it a route needs a key, of its `:domain` if it has one. `open` is for what holds nobody's data. */
    access?: 'open' | 'metrics';
  }
  interface FastifyRequest {
    /** Set on routes that need a key. It has no key only until the first one is made. */
    caller: { key?: Key } | undefined;
  }
}

/** Guards every route of the app, and those added later. It runs before a body is read or a group is looked up. */
export async function addGuard(app: App, { loom, settings }: ServerParts): Promise<void> {
  const countRequest = await rateLimiter(app, settings.rateLimit);

  let isPrivate = false;
  app.server.once('listening', () => (isPrivate = isLoopback((app.server.address() as AddressInfo).address)));
  let keysExist = false;
  const isKeyless = async (): Promise<boolean> => isPrivate && !(keysExist ||= await loom.keys.everMade());

  async function admitByKey(request: FastifyRequest): Promise<void> {
    const secret = bearerOf(request);
    // Never cached, so that a revocation by any process holds from the next request on.
    const key = secret === undefined ? undefined : await loom.keys.authenticate(secret);
    await countRequest(request, key);
    const { domain } = request.params as { domain?: string };
    if (key) {
      if (domain !== undefined && domain !== key.domain) throw otherDomain();
    } else if (!(await isKeyless())) throw noKey();
    else if (isForeign(request.headers)) throw foreignRequest();
    request.caller = { key };
  }

  async function admitToMetrics(request: FastifyRequest): Promise<void> {
    const { metricsToken } = settings;
    if (metricsToken !== undefined && sameSecret(bearerOf(request) ?? '', metricsToken)) return;
    await countRequest(request);
    if (metricsToken !== undefined || !isPrivate) throw noMetricsToken();
    if (isForeign(request.headers)) throw foreignRequest('Set --metrics-token, and send it as a bearer token.');
  }

  app.decorateRequest('caller');
  app.addHook('onRequest', async (request) => {
    const access = request.is404 ? 'open' : request.routeOptions.config.access;
    if (access === undefined) await admitByKey(request);
    else if (access === 'metrics') await admitToMetrics(request);
    else if (isForeign(request.headers) && (await isKeyless())) throw foreignRequest();
  });
}

function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(headers.authorization ?? '')?.[1];
}

function sameSecret(given: string, right: string): boolean {
  const [a, b] = [given, right].map((secret) => createHash('sha256').update(secret).digest());
  return timingSafeEqual(a, b);
}

const CHALLENGE = { 'www-authenticate': 'Bearer' };

function noKey(): HttpError {
  const problem = 'The request has no key, or one that is unknown or revoked.';
  const fix = 'Send "Authorization: Bearer KEY". `matchloom key create DOMAIN` makes a key.';
  return new HttpError(401, { code: 'key-needed', problem, fix }, CHALLENGE);
}

function noMetricsToken(): HttpError {
  const fix = 'Start the server with --metrics-token, and send "Authorization: Bearer TOKEN".';
  return new HttpError(401, { code: 'key-needed', problem: 'The metrics need their own token.', fix }, CHALLENGE);
}

function otherDomain(): HttpError {
  return new HttpError(403, {
    code: 'forbidden',
    problem: 'The key does not open this domain.',
    fix: "Check the domain's name in the path, or send a key of that domain.",
  });
}

function foreignRequest(remedy = 'Make a key with `matchloom key create DOMAIN`.'): HttpError {
  return new HttpError(403, {
    code: 'forbidden',
    problem: 'The request has a foreign Host or Origin, or came through a proxy, and nothing vouches for it.',
    fix: `${remedy} Or ask from this machine, at localhost or 127.0.0.1.`,
  });
}
