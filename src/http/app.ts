import type { FastifyBaseLogger, FastifyInstance, FastifyReply, RawServerDefault } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Group } from '../library/api/group.js';
import type { Matchloom } from '../library/api/matchloom.js';
import type { Service } from '../library/api/service.js';
import type { Settings } from '../core/settings.js';

/** Fastify, with requests and answers typed by each route's zod schemas. */
export type App = FastifyInstance<
  RawServerDefault,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface ServerParts {
  loom: Matchloom;
  service: Pick<Service, 'logger' | 'requestCycle' | 'metrics' | 'recordRequest'>;
  settings: Pick<Settings, 'host' | 'port' | 'rateLimit' | 'metricsToken' | 'clientTimeout'> & { adminToken: string };
}

export function groupOf(loom: Matchloom, { domain, group }: { domain: string; group: string }): Group {
  return loom.group(group, { domain });
}

export class ClientLeft extends Error {}

/** Aborts if the client hangs up before it has its answer. */
export function untilClientLeaves({ raw }: Pick<FastifyReply, 'raw'>): AbortSignal {
  const controller = new AbortController();
  const abortUnlessAnswered = (): void => {
    if (!raw.writableFinished) controller.abort(new ClientLeft());
  };
  if (raw.destroyed) abortUnlessAnswered();
  else raw.once('close', abortUnlessAnswered);
  return controller.signal;
}
