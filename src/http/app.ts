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
  service: Pick<Service, 'logger' | 'requestCycle' | 'requestAssignment' | 'metrics' | 'recordRequest'>;
  settings: Settings & { adminToken: string };
}

type AnyReply = Pick<FastifyReply, 'raw'> & { request: { params: unknown } };

/** The group that a request names. Its statements are cancelled if the client leaves. */
export function groupOf(loom: Matchloom, reply: AnyReply): Group {
  const { domain, group } = reply.request.params as { domain: string; group: string };
  return loom.group(group, { domain, signal: untilClientLeaves(reply) });
}

export class ClientLeft extends Error {}

const signals = new WeakMap<ServerResponse, AbortSignal>();

/** Aborts if the client hangs up before it has its answer. */
export function untilClientLeaves({ raw }: Pick<FastifyReply, 'raw'>): AbortSignal {
  if (signals.has(raw)) return signals.get(raw)!;
  const controller = new AbortController();
  void ended({ raw }).then(() => raw.writableFinished || controller.abort(new ClientLeft()));
  signals.set(raw, controller.signal);
  return controller.signal;
}

/** Resolves once the answer has been sent, or its connection has closed. */
export function ended({ raw }: Pick<FastifyReply, 'raw'>): Promise<void> {
  const { socket } = raw.req;
  return new Promise((resolve) => {
    if (raw.destroyed || socket.destroyed) return resolve();
    // An answer that waits behind another on its connection does not hear of the close.
    const end = (): void => {
      socket.off('close', end);
      resolve();
    };
    raw.once('close', end);
    socket.setMaxListeners(0).once('close', end);
  });
}
