import { getHeapStatistics } from 'node:v8';
import { LimitError, MatchloomError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';

const USABLE_HEAP = 0.8;

export function checkNodeCount(count: number): void {
  if (count <= LIMITS.nodesPerGroup) return;
  throw new LimitError({
    code: 'too-many-nodes',
    problem: `The group has ${count} nodes, and the limit is ${LIMITS.nodesPerGroup} nodes a group.`,
    fix: 'Split it into several groups.',
  });
}

/** A full heap would end the process, and every other group's cycle with it. */
export function checkHeap(loaded: number, total: number): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < USABLE_HEAP * limit) return;
  const needed = Math.ceil((used * total) / Math.max(1, loaded) / USABLE_HEAP / 2 ** 20);
  throw new MatchloomError({
    code: 'out-of-memory',
    problem: `The group's nodes need about ${needed} MiB of memory, and Node.js allows ${Math.floor(limit / 2 ** 20)} MiB.`,
    fix: `Set NODE_OPTIONS=--max-old-space-size=${needed}, or score fewer columns.`,
  });
}
