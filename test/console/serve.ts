import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { CommandLine } from '../cli/command-line.js';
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
  let origin: string;
  let token: string;
  let running: ReturnType<CommandLine['start']> | undefined;

  beforeAll(async () => {
    const place = await databases.create();
    const loom = await open(place);
    await fill(loom).finally(() => loom.close());
    const { child, ended } = (running = new CommandLine(place.data, place).start('serve --port 0'));
    origin = await new Promise((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => JSON.parse(line).url && resolve(JSON.parse(line).url));
      void ended.then(({ stderr }) => reject(new Error(stderr)));
    });
    token = readFileSync(join(place.data, 'admin-token'), 'utf8').trim();
  });

  afterAll(async () => {
    running?.child.kill();
    await running?.ended;
  });

  return {
    url: (place = {}) => `${origin}/#/?${new URLSearchParams(place).toString()}`,
    link: () => `${origin}/#key=${token}`,
    async api(method, path, body) {
      const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
      const response = await fetch(`${origin}/v1/domains/default/groups/${path}`, {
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
