import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 100;

/** One domain's client of a running `serve`. Paths start at a group's name. */
export class Tenant {
  constructor({ url, domain, key }) {
    Object.assign(this, { url, domain, key });
  }

  /** Gives the response once its head has come. Bytes go as they are, and any other body as JSON. */
  async open(method, path, body, { type = 'application/json', under = 'v1', signal } = {}) {
    const bytes = body === undefined || Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
    const headers = {
      authorization: `Bearer ${this.key}`,
      ...(bytes && { 'content-type': type, 'content-length': bytes.length }),
    };
    const target = new URL(`/${under}/domains/${this.domain}/groups/${path}`, this.url);
    const sent = request(target, { method, headers, signal }).on('error', () => {});
    const [response] = await once(sent.end(bytes), 'response');
    return response.on('error', () => {});
  }

  async send(...call) {
    const response = await this.open(...call);
    return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
  }

  /** The JSON of an answer that must succeed. */
  async ask(...call) {
    const { status, text } = await this.send(...call);
    if (status >= 300) throw new Error(`${call[0]} ${call[1]} got ${status}: ${text}`);
    return JSON.parse(text);
  }

  async makeGroup(name, model, rows) {
    await this.ask('PUT', name, { model });
    if (rows) await this.ask('POST', `${name}/nodes`, rows);
  }

  /** Asks for a cycle, and waits until it has published, or with `mayFail` until it has ended. */
  async cycle(name, { mayFail = false } = {}) {
    let cycle = await this.ask('POST', `${name}/cycles`, {});
    while (cycle.status === 'running') {
      await sleep(POLL_MS);
      cycle = await this.ask('GET', `${name}/cycles/${cycle.id}`);
    }
    if (cycle.status !== 'published' && !mayFail) throw new Error(`The cycle of ${name} failed: ${cycle.error}`);
  }
}

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

export const MODEL = {
  topK: 10,
  fields: [
    { column: 'city', compare: 'category' },
    { column: 'age', compare: 'number', scale: 20 },
  ],
};

/** Invented people for `MODEL`. Another `shift` gives the same ids other ages. */
export const people = (count, shift = 0) =>
  times(count, (n) => ({ id: `n${n}`, city: `c${n % 37}`, age: 18 + ((n * 7 + shift) % 53) }));
