import { getHeapStatistics } from 'node:v8';
import { LIMITS } from '../limits.js';
import type { Settings } from '../settings.js';

/** The bytes that one upload may take, so that all that are read at once fit in the budget, and their nodes in the heap. */
export function uploadMemory({ memoryBudget }: Pick<Settings, 'memoryBudget'>): number {
  return Math.min(memoryBudget * 2 ** 20, 0.75 * getHeapStatistics().heap_size_limit) / LIMITS.threadTasks.running;
}
