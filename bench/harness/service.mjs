import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { environment, projectFile } from './measure.mjs';

const ADMIN_TOKEN = randomUUID();
const POLL_MS = 10;
const SLOW_POLL_MS = 100;

/** Lends `use` a running `serve` or `worker`, as `{url}`. */
export async function withService(command, flags, use) {
  const child = spawn(process.execPath, [projectFile('dist/cli/main.js'), command, '--port', '0', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...environment, MATCHLOOM_ADMIN_TOKEN: ADMIN_TOKEN },
  });
  const ended = once(child, 'close');
  try {
    for await (const [line] of on(createInterface(child.stdout), 'line', { close: ['close'] })) {
      const { url } = JSON.parse(line);
      if (url) return await use({ url });
    }
    throw new Error(`matchloom ${command} did not start.`);
  } finally {
    child.kill();
    await ended;
  }
}

/** Times a cycle of the group `profiles` as a client sees it: from asking until it hears that the cycle has published. */
export async function requestedCycle({ url }, kind, options = {}) {
  const cycles = `${url}/v1/domains/default/groups/profiles/cycles`;
  const started = performance.now();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' };
  const request = { method: 'POST', headers, body: JSON.stringify(options) };
  let cycle = await (await fetch(cycles, request)).json();
  while (cycle.status === 'running') {
    await sleep(kind === 'full' ? SLOW_POLL_MS : POLL_MS);
    cycle = await (await fetch(`${cycles}/${cycle.id}`, { headers })).json();
  }
  if (cycle.status !== 'published' || cycle.kind !== kind)
    throw new Error(`Expected a cycle of kind ${kind}, but got: ${JSON.stringify(cycle)}`);
  return { wall: (performance.now() - started) / 1000, cycle };
}
