import { createRequire } from 'node:module';
import type pg from 'pg';

/** Where there is no `navigator`, as on Node 20, pg probes for Cloudflare in a way that loads all of `fetch`. */
function loadPg(): typeof pg {
  const isLent = !('navigator' in globalThis);
  if (isLent) Reflect.set(globalThis, 'navigator', { userAgent: 'Node.js' });
  try {
    return createRequire(import.meta.url)('pg') as typeof pg;
  } finally {
    if (isLent) Reflect.deleteProperty(globalThis, 'navigator');
  }
}

export const { Client, Pool, TypeOverrides, types } = loadPg();
