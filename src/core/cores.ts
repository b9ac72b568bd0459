import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';

const CGROUPS = '/sys/fs/cgroup';

/** The cores that this process can keep busy. Node 20 does not know of a container's CPU quota. */
export function usableCores(read: (path: string) => string = textOf): number {
  const quotas = [`${read(`${CGROUPS}/cpu/cpu.cfs_quota_us`)} ${read(`${CGROUPS}/cpu/cpu.cfs_period_us`)}`];
  // Under cgroup v2, the quota of the process's own group holds, and so does that of each group above it.
  for (let group = /^0::(\/.*)$/m.exec(read('/proc/self/cgroup'))?.[1] ?? '/'; ; group = posix.dirname(group)) {
    quotas.push(read(posix.join(CGROUPS, group, 'cpu.max')));
    if (group === '/') break;
  }
  return Math.min(availableParallelism(), ...quotas.map(coresOf));
}

/** A quota is the time allowed and its period, as in "150000 100000". */
function coresOf(quota: string): number {
  const [allowed, period] = quota.split(/\s+/).map(Number);
  return allowed > 0 && period > 0 ? Math.ceil(allowed / period) : Infinity;
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
