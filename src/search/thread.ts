// What each thread of the pool runs.
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { type ListsTask, Tasks, type TablesTask } from './tasks.js';
import { type Message, LACKS_INPUT } from './thread-pool.js';

/** Moving a buffer detaches it, which slows every typed array of this thread from then on. So small ones are copied. */
const MOST_COPIED_BYTES = 8 * 2 ** 20;

let held: { inputNumber: number; tasks: Tasks } | undefined;

function tasksFor({ inputNumber, input }: Message<object>): Tasks | undefined {
  if (held?.inputNumber !== inputNumber) held = input && { inputNumber, tasks: new Tasks(input) };
  return held?.tasks;
}

export function lists(message: Message<ListsTask>): unknown {
  const tasks = tasksFor(message);
  if (!tasks) return LACKS_INPUT;
  const chunk = tasks.lists(message.task);
  if (chunk.partners.byteLength <= MOST_COPIED_BYTES) return chunk;
  const buffers = [chunk.partners.buffer, chunk.scores.buffer];
  return move({ [transferableSymbol]: buffers, [valueSymbol]: chunk });
}

export function tables(message: Message<TablesTask>): unknown {
  const tasks = tasksFor(message);
  return tasks ? tasks.tables(message.task) : LACKS_INPUT;
}
