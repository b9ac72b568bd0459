import { afterAll, beforeAll, expect } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { type ServeProcess, startServe } from '../http/serve-process.js';
import type { Place, TestDatabases } from '../support/databases.js';

export interface Served {
  /** The address of a page of the console. */
  url: (place?: Record<string, string>) => string;
  /** The link with the admin token, as `serve` prints it. */
  link: () => string;
  /** Where its database is. */
  place: () => Place;
  /** A call on the public API, under the groups of the default domain, that must succeed. */
  api: (method: string, path: string, body?: object) => Promise<any>;
}

/** Runs `matchloom serve` for a suite, on a database that `fill` has written to first. */
export function serveForSuite(databases: TestDatabases, fill: (loom: Matchloom) => Promise<void>): Served {
  let serve: ServeProcess;
  let database: Place;

  beforeAll(async () => {
    database = await databases.create();
    const loom = await open(database);
    await fill(loom).finally(() => loom.close());
    serve = await startServe(database);
  });
  afterAll(() => serve?.stop());

  return {
    url: (place = {}) => `${serve.url}/#/?${new URLSearchParams(place).toString()}`,
    link: () => `${serve.url}/#key=${serve.token}`,
    place: () => database,
    async api(method, path, body) {
      const headers = { authorization: `Bearer ${serve.token}`, ...(body && { 'content-type': 'application/json' }) };
      const response = await fetch(`${serve.url}/v1/domains/default/groups/${path}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      const text = await response.text();
      expect(response.ok, text).toBe(true);
      return text && JSON.parse(text);
    },
  };
}
