import type { FastifyRequest } from 'fastify';
import { createHash, timingSafeEqual } from 'node:crypto';
import { type Scope, scopeAllows } from '../core/scopes.js';
import type { Key } from '../library/api/records.js';
import type { App, ServerParts } from './app.js';
import { HttpError } from './problems.js';
import { rateLimiter } from './rate-limit.js';

/** Who sent a request: the holder of a key, or of the admin token, which has no domain of its own. */
export type Caller = Pick<Key, 'id' | 'scope' | 'prefix'> & Partial<Pick<Key, 'domain'>>;

/**
 * Who may call a route. A scope admits the keys of the route's `:domain` that have it, and the admin token. `operator` is
 * the admin token alone, and `open` is for what holds nobody's data.
 */
export type Access = Scope | 'operator' | 'metrics' | 'open';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Every route states it. One that does not answers nobody. */
    access?: Access;
  }
  interface FastifyRequest {
    /** Set on routes that need a key. */
    caller: Caller | undefined;
  }
}

const ADMIN: Caller = { id: 'admin', scope: 'admin', prefix: 'admin-token' };

/** Guards every route of the app, and those added later. It runs before a body is read or a group is looked up. */
export async function addGuard(app: App, { loom, settings }: ServerParts): Promise<void> {
  const countRequest = await rateLimiter(app, settings.rateLimit);
  const isAdminToken = matcherOf(settings.adminToken);
  const isMetricsToken = matcherOf(settings.metricsToken);

  async function admitByKey(request: FastifyRequest, access: Scope | 'operator'): Promise<void> {
    const secret = bearerOf(request);
    // Never cached, so that a revocation by any process holds from the next request on.
    const caller = isAdminToken(secret) ? ADMIN : await loom.keys.authenticate(secret);
    await countRequest(request, caller);
    if (!caller) throw noKey();
    const { domain } = request.params as { domain?: string };
    if (caller !== ADMIN) {
      if (access === 'operator') throw notAdminToken();
      if (domain !== undefined && domain !== caller.domain) throw otherDomain();
      if (!scopeAllows(caller.scope, access)) throw scopeTooNarrow(caller.scope, access);
    }
    request.caller = caller;
  }

  async function admitToMetrics(request: FastifyRequest): Promise<void> {
    const secret = bearerOf(request);
    if (isAdminToken(secret) || isMetricsToken(secret)) return;
    await countRequest(request);
    throw noMetricsToken();
  }

  app.decorateRequest('caller');
  app.addHook('onRequest', async (request) => {
    const access = request.is404 ? 'open' : request.routeOptions.config.access;
    if (access === undefined) throw new TypeError('The route does not state who may call it.');
    if (access === 'metrics') await admitToMetrics(request);
    else if (access !== 'open') await admitByKey(request, access);
  });
}

function bearerOf({ headers }: FastifyRequest): string {
  return /^Bearer +(\S.*)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
}

/** Compares digests, so that the time taken tells nothing of the token, not even its length. */
function matcherOf(token: string | undefined): (secret: string) => boolean {
  if (!token) return () => false;
  const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  const right = digestOf(token);
  return (secret) => timingSafeEqual(digestOf(secret), right);
}

const CHALLENGE = { 'www-authenticate': 'Bearer' };

function noKey(): HttpError {
  const problem = 'The request has no key, or one that is unknown or revoked.';
  const fix =
    'Send "Authorization: Bearer KEY", with a key of the domain or the admin token. Unless the server was given that token, it is in the file admin-token of its data directory.';
  return new HttpError(401, { code: 'key-needed', problem, fix }, CHALLENGE);
}

function noMetricsToken(): HttpError {
  const problem = 'The metrics need the admin token, or the metrics token.';
  return new HttpError(401, { code: 'key-needed', problem, fix: 'Send "Authorization: Bearer TOKEN".' }, CHALLENGE);
}

function notAdminToken(): HttpError {
  const problem = 'Only the admin token manages domains and keys.';
  return new HttpError(403, { code: 'forbidden', problem, fix: "Send the admin token, or ask the server's operator." });
}

function scopeTooNarrow(held: Scope, needed: Scope): HttpError {
  return new HttpError(403, {
    code: 'forbidden',
    problem: `This needs a key with the scope "${needed}", and this key has "${held}".`,
    fix: "Ask the server's operator for such a key.",
    details: { scope: held, needed },
  });
}

function otherDomain(): HttpError {
  return new HttpError(403, {
    code: 'forbidden',
    problem: 'The key does not open this domain.',
    fix: "Check the domain's name in the path, or send a key of that domain.",
  });
}
