import { adviceFor } from '../words/advice.js';
import { untilReady } from './outage.js';
import type { Problem } from './shapes.js';

const KEY_ITEM = 'matchloom.key';
/** The statuses that an outage gives, from the server or from a proxy before it. */
const NO_SERVICE = [0, 502, 503, 504];

/** Fires `refused` when the server wants a key, or another one. */
export const keyEvents = new EventTarget();

/** The key lasts as long as the browser's tab, and is sent only in a header. */
export const storedKey = {
  get: (): string | null => sessionStorage.getItem(KEY_ITEM),
  set: (key: string): void => sessionStorage.setItem(KEY_ITEM, key),
  forget: (): void => sessionStorage.removeItem(KEY_ITEM),
};

/** The link that `serve` prints has the admin token after its `#`. This stores it, and takes it out of the address. */
export function takeKeyFromLink(): string | null {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!location.hash.startsWith('#key=') || !key) return null;
  storedKey.set(key);
  history.replaceState(null, '', '#/');
  return key;
}

export class RequestError extends Error {
  /** `status` is 0 if no answer came. A proxy's answer has no `problem`. */
  constructor(
    readonly status: number,
    message: string,
    readonly problem?: Problem,
  ) {
    super(message);
  }
}

export type Query = Record<string, string | number | undefined>;

export interface RequestOptions {
  method?: 'POST' | 'PUT' | 'DELETE';
  query?: Query;
  /** A form, or a value to send as JSON. */
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given).toString()}`;
}

/** Outlasts an outage: the request waits for its end, and goes again. So give a `signal` to what a user can call off. */
export async function send(path: string, options: RequestOptions = {}): Promise<Response> {
  for (let mayRepeat = true; ;) {
    try {
      return await sendOnce(path, options);
    } catch (error) {
      if (!(error instanceof RequestError) || !NO_SERVICE.includes(error.status)) throw error;
      if (await untilReady(options.signal)) continue;
      // An outage may have ended before the probe. A request that fails twice so has a fault of its own.
      if (!mayRepeat || (error.problem && error.problem.code !== 'database-unreachable')) throw error;
      mayRepeat = false;
    }
  }
}

async function sendOnce(path: string, { method, query, body, headers, signal }: RequestOptions): Promise<Response> {
  const key = storedKey.get();
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(withQuery(path, query), {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...headers,
      ...(key && { authorization: `Bearer ${key}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
  }).catch(() => {
    throw new RequestError(0, 'The server does not answer. Check that matchloom is still running.');
  });
  if (response.ok) return response;

  if (response.status === 401) keyEvents.dispatchEvent(new Event('refused'));
  const problem = (await response.json().catch(() => undefined)) as Problem | undefined;
  if (!problem?.code) throw new RequestError(response.status, `The server answered with status ${response.status}.`);
  throw new RequestError(response.status, `${problem.detail}\n${adviceFor(problem)}`, problem);
}

export async function request<Answer>(path: string, options?: RequestOptions): Promise<Answer> {
  const response = await send(path, options);
  return response.json().catch(async (error: unknown) => {
    // The server may have gone in the middle of its answer.
    if (await untilReady(options?.signal)) return request(path, options);
    throw error;
  }) as Promise<Answer>;
}
