import type { App, ServerParts } from '../app.js';

export function sessionRoutes(app: App, { loom }: ServerParts): void {
  app.get('/console/session', { config: { access: 'read' } }, async ({ caller }) => {
    if (caller!.domain !== undefined) return { domains: [caller!.domain], scope: caller!.scope };
    const names = (await loom.domains.list()).map(({ name }) => name);
    return { domains: [...new Set(['default', ...names])], scope: caller!.scope };
  });
}
