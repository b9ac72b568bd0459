import Fastify, { type FastifyBaseLogger, LogController, type RouteOptions } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { maxHeaderSize } from 'node:http';
import type { AddressInfo } from 'node:net';
import { MatchloomError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { addAdmission } from './admission.js';
import { answerJson } from './answer-json.js';
import type { App, ServerParts } from './app.js';
import { JSON_BODY_BYTES, readJsonBodies } from './bodies/json-body.js';
import { type Access, addGuard } from './guard.js';
import { addOpenApi } from './openapi.js';
import { answerUnreadableRequest, sendProblem } from './problems.js';
import { SECURITY_HEADERS } from './security-headers.js';
import { spareWaitingClients } from './slow-clients.js';
import { refuseUnknownRoutes } from './unknown-routes.js';
import { validateWithZod } from './validation.js';

/** Each runs as a plugin, so the body parsers and hooks that it adds are its own. */
export type AddRoutes = (app: App, parts: ServerParts) => void | Promise<void>;

const ARRIVAL_MILLISECONDS = 300_000;
const CLOSING_GRACE_MILLISECONDS = 5000;

export interface Route {
  method: string;
  url: string;
  access: Access | undefined;
}

export interface Server {
  /** Gives the URL that it listens at. */
  listen(): Promise<string>;
  /** Takes no more connections, and gives the requests in hand a few seconds to end. */
  close(): Promise<void>;
  /** Every route, private ones included. */
  readonly routes: readonly Route[];
}

export async function assembleServer(parts: ServerParts, plugins: AddRoutes[]): Promise<Server> {
  const app = newApp(parts);
  const added: RouteOptions[] = [];
  app.addHook('onRoute', (route) => void added.push(route));

  await addGuard(app, parts);
  refuseUnknownRoutes(app);
  addAdmission(app, parts);
  await addOpenApi(app);
  for (const addRoutes of plugins) await app.register(async (scope) => addRoutes(scope.withTypeProvider(), parts));

  return {
    routes: added.flatMap(({ method, url, config }) =>
      [method].flat().map((one) => ({ method: one, url, access: config?.access })),
    ),
    listen: () => listen(app, parts),
    async close() {
      const deadline = setTimeout(() => app.server.closeAllConnections(), CLOSING_GRACE_MILLISECONDS);
      await app.close().finally(() => clearTimeout(deadline));
    },
  };
}

function newApp({ service, settings }: ServerParts): App {
  const app = Fastify({
    // Fastify's own lines are left out: they would log URLs, which hold ids.
    loggerInstance: service.logger.child({}, { level: quieter(service.logger.level) }) as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: JSON_BODY_BYTES,
    requestTimeout: ARRIVAL_MILLISECONDS,
    connectionTimeout: Math.ceil(settings.clientTimeout * 1000),
    return503OnClosing: false,
    // So that an overlong id is refused by name, and not as an unknown route.
    routerOptions: { maxParamLength: maxHeaderSize },
    frameworkErrors: (error, request, reply) => sendProblem(error, request, reply.headers(SECURITY_HEADERS)),
    clientErrorHandler: answerUnreadableRequest,
  }).withTypeProvider<ZodTypeProvider>();

  app.server.maxConnections = LIMITS.httpConnections;
  spareWaitingClients(app, app.server.timeout);
  app.setErrorHandler(sendProblem);
  app.setValidatorCompiler(validateWithZod);
  // The compiler and the tests hold answers to their schemas, so no request pays for that.
  app.setSerializerCompiler(() => answerJson);
  readJsonBodies(app);

  app.addHook('onRequest', async (_, reply) => void reply.headers(SECURITY_HEADERS));
  app.addHook('onResponse', async ({ method, routeOptions }, { statusCode, elapsedTime }) => {
    const route = routeOptions.url ?? 'unknown';
    service.recordRequest({ method, route, status: statusCode, seconds: elapsedTime / 1000 });
  });
  return app;
}

function quieter(level: string): string {
  return level === 'debug' || level === 'info' ? 'warn' : level;
}

async function listen(app: App, { settings: { host, port } }: ServerParts): Promise<string> {
  await app.ready();
  await app.listen({ host, port }).catch((cause: NodeJS.ErrnoException) => {
    throw new MatchloomError({
      code: 'cannot-listen',
      problem: `Cannot listen on ${host}, port ${port}: ${cause.code === 'EADDRINUSE' ? 'it is in use' : cause.message}.`,
      fix: 'Choose another port, or a host that is an address of this machine.',
      cause,
    });
  });
  const bound = app.server.address() as AddressInfo;
  return `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`;
}
