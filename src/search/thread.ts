// What each thread of the pool runs.
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { type ListsTask, Tasks, type TablesTask } from './tasks.js';
import { type Message, LACKS_INPUT } from './thread-pool.js';

/** Moving a buffer detaches it, which slows every typed array of this thread from then on. So small ones are copied. */
const MOST_COPIED_BYTES = 8 * 2 ** 20;

let tasks: Tasks | undefined;

export function lists({ task, input }: Message<ListsTask>): unknown {
  tasks ??= input && new Tasks(input);
  if (!tasks) return LACKS_INPUT;
  const chunk = tasks.lists(task);
  if (chunk.partners.byteLength <= MOST_COPIED_BYTES) return chunk;
  const buffers = [chunk.partners.buffer, chunk.scores.buffer];
  return move({ [transferableSymbol]: buffers, [valueSymbol]: chunk });
}

export function tables({ task, input }: Message<TablesTask>): unknown {
  tasks ??= input && new Tasks(input);
  return tasks ? tasks.tables(task) : LACKS_INPUT;
}
