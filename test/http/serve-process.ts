import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CommandLine } from '../cli/command-line.js';
import type { Place } from '../support/databases.js';

export type ServeProcess = Awaited<ReturnType<typeof startServe>>;

/** A real `serve` on a free port, with the admin token that it made. */
export async function startServe(place: Place, flags = '', nodeFlags: string[] = []) {
  const { child, ended } = new CommandLine(place.data, place).start(`serve --port 0 ${flags}`.trim(), nodeFlags);
  const lines = createInterface(child.stdout);

  /** The value of `key` in the next line of the log that has one. */
  async function logged(key: string) {
    for await (const [line] of on(lines, 'line', { close: ['close'] }))
      if (key in JSON.parse(line)) return JSON.parse(line)[key];
    throw new Error(`serve ended: ${(await ended).stderr}`);
  }

  const url: string = await logged('url');
  const token = readFileSync(join(place.data, 'admin-token'), 'utf8').trim();
  return { url, token, child, logged, stop: () => (child.kill(), ended) };
}
