import * as z from 'zod';
import type { App, ServerParts } from '../app.js';
import { HttpError } from '../problems.js';

const tags = ['server'];
const OK = { status: 'ok' } as const;
const response = { 200: z.object({ status: z.literal('ok') }) };

const live = { tags, operationId: 'checkHealth', summary: 'Whether the process answers', response };
const ready = { tags, operationId: 'checkReadiness', summary: 'Whether the database answers too', response };
const metrics = {
  tags,
  operationId: 'getMetrics',
  summary: 'Prometheus metrics',
  response: { 200: { description: 'The text format.', content: { 'text/plain': { schema: z.string() } } } },
};

export function healthRoutes(app: App, { loom, service }: ServerParts): void {
  app.get('/healthz', { config: { access: 'open' }, schema: live }, () => OK);

  // Anyone may ask, so those who ask at the same time share one query.
  let check: Promise<void> | undefined;
  app.get('/readyz', { config: { access: 'open' }, schema: ready }, async () => {
    await (check ??= loom.checkReady().finally(() => (check = undefined))).catch((cause: unknown) => {
      throw new HttpError(503, {
        code: 'database-unreachable',
        problem: 'The database is not available.',
        fix: 'The log has the cause.',
        cause,
      });
    });
    return OK;
  });

  app.get('/metrics', { config: { access: 'metrics' }, schema: metrics }, async (_, reply) => {
    const { contentType, text } = await service.metrics();
    return reply.type(contentType).send(text);
  });
}
