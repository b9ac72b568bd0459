import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const projectFile = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The user's own settings, such as a database URL, must not reach a measured run. */
export const environment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('MATCHLOOM_')),
);

/** Runs a program to its end, and throws if it fails. `stdout` may be the descriptor of a file. */
export async function run(program, args, { stdout = 'pipe' } = {}) {
  const started = performance.now();
  const child = spawn(program, args.map(String), {
    stdio: ['ignore', stdout, 'pipe', 'pipe'],
    env: { ...environment, BENCH_PARENT: String(process.pid), PYTHONDONTWRITEBYTECODE: '1' },
  });
  const read = async (descriptor) => (child.stdio[descriptor] ? text(child.stdio[descriptor]) : '');
  const [[status, signal], output, notes, usage] = await Promise.all([once(child, 'close'), read(1), read(2), read(3)]);
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} ended with ${signal ?? status}:\n${notes}`);
  return { output, notes, usage, wall: (performance.now() - started) / 1000 };
}

/** Measures a whole Node process, from start to exit: `cpu` and `wall` in seconds, and the peak of `megabytes`. */
export async function measure(script, args) {
  const preload = ['--require', projectFile('bench/harness/report-usage.cjs')];
  const { usage, ...result } = await run(process.execPath, [...preload, resolve(projectFile('.'), script), ...args]);
  const { cpu, peakBytes } = JSON.parse(usage);
  return { ...result, cpu, megabytes: peakBytes / 1e6 };
}

export const COMMAND = 'dist/cli/main.js';

export const matchloom = (...args) => measure(COMMAND, args);

/** Runs two measurements in turn, several times, and gives the pair whose ratio of `key` is the median. */
export async function medianPair(key, first, second, count = 5) {
  const pairs = [];
  while (pairs.length < count) pairs.push([await first(), await second()]);
  const ratioOf = ([a, b]) => a[key] / b[key];
  return pairs.sort((a, b) => ratioOf(a) - ratioOf(b))[count >> 1];
}
