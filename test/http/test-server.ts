import { type IncomingHttpHeaders, request } from 'node:http';
import { Writable } from 'node:stream';
import { pino } from 'pino';
import { expect } from 'vitest';
import { createServer } from '../../src/http/server.js';
import type { Matchloom, Settings } from '../../src/index.js';
import type { TimedRequest } from '../../src/library/api/service.js';
import { resolveSettings } from '../../src/core/settings.js';

export const ADMIN_TOKEN = 'the-admin-token';

export interface Sending {
  /** Text and bytes go as they are; anything else as JSON. */
  body?: unknown;
  type?: string;
  /** The admin token unless given; `null` for none. */
  key?: string | null;
  headers?: Record<string, string>;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  json: any;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** A real server on a free port. In place of the job engine, a cycle or an assignment that is asked for runs before the answer. */
export async function startServer(loom: Matchloom, settings: Partial<Settings> = {}) {
  const logged: string[] = [];
  const timed: TimedRequest[] = [];
  const log = new Writable({ write: (line, _, done) => (logged.push(String(line)), done()) });
  const server = await createServer({
    loom,
    settings: { ...resolveSettings({ port: 0, ...settings }, {}), adminToken: ADMIN_TOKEN },
    service: {
      logger: pino(log),
      requestCycle: (domain, group, options) => loom.group(group, { domain }).cycle(options),
      async requestAssignment(domain, name, choices) {
        const group = loom.group(name, { domain });
        await group.assign(choices);
        return { run: (await group.assignment({ limit: 1 })).run!, isNew: true };
      },
      metrics: async () => ({ contentType: 'text/plain; version=0.0.4', text: `requests ${timed.length}\n` }),
      recordRequest: (one) => void timed.push(one),
    },
  });
  const port = Number(new URL(await server.listen()).port);
  const send = (method: string, path: string, sending: Sending = {}) => sendTo(port, method, path, sending);
  return { port, send, logged, timed, routes: server.routes, close: () => server.close() };
}

/** Unlike fetch, it sends any Host, and the path as it is written. */
export function sendTo(port: number, method: string, path: string, sending: Sending): Promise<Answer> {
  const { body, type = 'application/json', key = ADMIN_TOKEN } = sending;
  const bytes = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
  const headers = {
    ...(bytes !== undefined && { 'content-length': Buffer.byteLength(bytes), ...(type && { 'content-type': type }) }),
    ...(key !== null && { authorization: `Bearer ${key}` }),
    ...sending.headers,
  };
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, method, path, headers }, (response) => {
      response.toArray().then((chunks) => {
        const text = Buffer.concat(chunks).toString();
        const json = text && response.headers['content-type']?.match(/[/+]json/) ? JSON.parse(text) : undefined;
        resolve({ status: response.statusCode!, headers: response.headers, text, json });
      }, reject);
    })
      .on('error', reject)
      .end(bytes);
  });
}

export function expectProblem(answer: Answer, status: number, detail: string | RegExp) {
  expect(answer.json).toMatchObject({
    type: 'about:blank',
    title: expect.any(String),
    status,
    code: expect.stringMatching(/^[a-z-]+$/),
    detail: typeof detail === 'string' ? expect.stringContaining(detail) : expect.stringMatching(detail),
    fix: expect.any(String),
  });
  expect(answer.status).toBe(status);
  expect(answer.headers['content-type']).toContain('application/problem+json');
}
