import { giveWay } from '../core/long-work/steps.js';
import { type Runner, Tasks, type SearchInput } from './tasks.js';

/** Runs tasks on the calling thread, and lets other events in between them. */
export function inlineRunner(input: SearchInput): Runner {
  const tasks = new Tasks(input);
  const afterEvents = async <T>(task: () => T, signal?: AbortSignal): Promise<T> => {
    await giveWay(signal);
    return task();
  };
  return {
    lists: (task, signal) => afterEvents(() => tasks.lists(task), signal),
    tables: (task, signal) => afterEvents(() => tasks.tables(task), signal),
  };
}
