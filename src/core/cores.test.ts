import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { expect, test, vi } from 'vitest';
import { usableCores } from './cores.js';

vi.spyOn(os, 'availableParallelism').mockReturnValue(64);
syncBuiltinESMExports();

test.each<[string, Record<string, string>, number]>([
  ['no cgroups', {}, 64],
  ['no quota', { 'cpu.max': 'max 100000\n', 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 64],
  ["a container's quota", { 'cpu.max': '150000 100000\n' }, 2],
  ['a fraction of a core', { 'cpu.max': '10000 100000\n' }, 1],
  ["a parent's quota", { 'a/b/cpu.max': '800000 100000\n', 'a/cpu.max': '300000 100000\n' }, 3],
  ['cgroup v1', { 'cpu/cpu.cfs_quota_us': '400000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 4],
])('the usable cores under %s', (_, files, cores) => {
  const read = (path: string) =>
    path === '/proc/self/cgroup' ? '0::/a/b\n' : (files[path.replace('/sys/fs/cgroup/', '')] ?? '');
  expect(usableCores(read)).toBe(cores);
});
