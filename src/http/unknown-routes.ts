import type { App } from './app.js';
import { HttpError } from './problems.js';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'] as const;

/** A hook, since a not-found handler would first read, and judge, the body. */
export function refuseUnknownRoutes(app: App): void {
  app.addHook('onRequest', async ({ is404, method, url }) => {
    if (!is404) return;
    const allow = METHODS.filter((other) => other !== method && app.findRoute({ method: other, url })).join(', ');
    if (allow)
      throw new HttpError(
        405,
        { code: 'method-not-allowed', problem: `This path takes no ${method}.`, fix: `Use ${allow}.` },
        { allow },
      );
    throw new HttpError(404, {
      code: 'no-such-route',
      problem: 'There is no such route.',
      fix: '/openapi.json lists the routes. In a name or an id, write / as %2F.',
    });
  });
}
