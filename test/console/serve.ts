import { afterAll, beforeAll, expect } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { type ServeProcess, startServe } from '../http/serve-process.js';
import type { TestDatabases } from '../support/databases.js';

export interface Served {
  /** The address of a page of the console. */
  url: (place?: Record<string, string>) => string;
  /** The link with the admin token, as `serve` prints it. */
  link: () => string;
  /** A call on the public API, under the groups of the default domain, that must succeed. */
  api: (method: string, path: string, body?: object) => Promise<any>;
}

/** Runs `matchloom serve` for a suite, on a database that `fill` has written to first. */
export function serveForSuite(databases: TestDatabases, fill: (loom: Matchloom) => Promise<void>): Served {
  let serve: ServeProcess;

  beforeAll(async () => {
    const place = await databases.create();
    const loom = await open(place);
    await fill(loom).finally(() => loom.close());
    serve = await startServe(place);
  });
  afterAll(() => serve?.stop());

  return {
    url: (place = {}) => `${serve.url}/#/?${new URLSearchParams(place).toString()}`,
    link: () => `${serve.url}/#key=${serve.token}`,
    async api(method, path, body) {
      const headers = { authorization: `Bearer ${serve.token}`, ...(body && { 'content-type': 'application/json' }) };
      const response = await fetch(`${serve.url}/v1/domains/default/groups/${path}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      const text = await response.text();
      expect(response.ok, text).toBe(true);
      return JSON.parse(text);
    },
  };
}
