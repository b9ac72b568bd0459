import type { App, ServerParts } from '../app.js';

export function sessionRoutes(app: App, { loom }: ServerParts): void {
  app.get('/console/session', async ({ caller }) => {
    if (caller!.domain !== undefined) return { domains: [caller!.domain] };
    const names = (await loom.domains.list()).map(({ name }) => name);
    return { domains: [...new Set(['default', ...names])] };
  });
}
