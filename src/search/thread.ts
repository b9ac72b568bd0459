// What each thread of the pool runs.
import { move, transferableSymbol, valueSymbol, workerData } from 'piscina';
import type { LshChoice } from './lsh/choose-tables.js';
import { type ListsTask, Tasks, type TablesTask, type Work } from './tasks.js';

/** Moving a buffer detaches it, which slows every typed array of this thread from then on. So small ones are copied. */
const MOST_COPIED_BYTES = 8 * 2 ** 20;

const tasks = new Tasks(workerData as Work);

export function lists(task: ListsTask): unknown {
  const chunk = tasks.lists(task);
  if (chunk.partners.byteLength <= MOST_COPIED_BYTES) return chunk;
  const buffers = [chunk.partners.buffer, chunk.scores.buffer];
  return move({ [transferableSymbol]: buffers, [valueSymbol]: chunk });
}

export function tables(task: TablesTask): LshChoice | undefined {
  return tasks.tables(task);
}
