import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { withOutput } from './output.js';

let folder: string;
let path: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'matchloom-'));
  path = join(folder, 'out.csv');
  writeFileSync(path, 'old', { mode: 0o600 });
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a failure leaves the old file, and nothing else', async () => {
  const failing = withOutput(path, async (write) => {
    await write('half');
    throw new Error('Stopped');
  });
  await expect(failing).rejects.toThrow('Stopped');
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.csv'], 'old']);
});

test('a file written through a link keeps the link and its mode', async () => {
  symlinkSync('out.csv', join(folder, 'link.csv'));
  await withOutput(join(folder, 'link.csv'), (write) => write('new'));
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o600]);
});

test('a device is written in place', async () => {
  await withOutput('/dev/null', (write) => write('gone'));
  expect(statSync('/dev/null').isCharacterDevice()).toBe(true);
});

test('a wrong path is refused before any work', async () => {
  const work = () => Promise.reject(new Error('Began'));
  await expect(withOutput(join(folder, 'absent/out.csv'), work)).rejects.toThrow('its folder does not exist');
  await expect(withOutput(folder, work)).rejects.toThrow('it is a folder');
});
