const KEY_ITEM = 'matchloom.key';

/** Fires `refused` when the server wants a key, or another one. */
export const keyEvents = new EventTarget();

/** The key lasts as long as the browser's tab, and never appears in an address. */
export const storedKey = {
  get: (): string | null => sessionStorage.getItem(KEY_ITEM),
  set: (key: string): void => sessionStorage.setItem(KEY_ITEM, key),
  forget: (): void => sessionStorage.removeItem(KEY_ITEM),
};

export class RequestError extends Error {
  /** `status` is 0 if no answer came. */
  constructor(
    readonly status: number,
    message: string,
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
  signal?: AbortSignal;
}

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given).toString()}`;
}

export async function send(path: string, { method, query, body, signal }: RequestOptions = {}): Promise<Response> {
  const key = storedKey.get();
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(withQuery(path, query), {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...(isJson && { 'content-type': 'application/json' }) },
  }).catch(() => {
    throw new RequestError(0, 'The server does not answer. Check that matchloom is still running.');
  });
  if (response.ok) return response;

  if (response.status === 401) keyEvents.dispatchEvent(new Event('refused'));
  const problem = (await response.json().catch(() => ({}))) as { detail?: string; fix?: string };
  const message = [problem.detail, problem.fix].filter(Boolean).join('\n');
  throw new RequestError(response.status, message || `The server answered with status ${response.status}.`);
}

export async function request<Answer>(path: string, options?: RequestOptions): Promise<Answer> {
  return (await send(path, options)).json() as Promise<Answer>;
}
