import fastifyStatic from '@fastify/static';
import { dirname, join } from 'node:path';
import { builtFile } from '../../core/built-file.js';
import type { App } from '../app.js';

/** Stricter than the API's: with Trusted Types and no policy, no script can turn text into markup. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors', 'trusted-types'].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join('; ');

/** The browser app. Its files hold nobody's data, and must load without a key in order to ask for one. */
export async function consolePages(app: App): Promise<void> {
  app.addHook('onRoute', (route) => void (route.config = { ...route.config, access: 'open' }));
  app.addHook('onRequest', async ({ url }, reply) => {
    // An asset's name changes with its content.
    const caching = url.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
    void reply.headers({ 'content-security-policy': CONTENT_SECURITY_POLICY, 'cache-control': caching });
  });
  const root = join(dirname(builtFile('index.js')), 'console');
  await app.register(fastifyStatic, { root, wildcard: false, cacheControl: false, decorateReply: false });
}
