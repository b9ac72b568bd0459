// What each thread of `runOnThread` runs.
import { pathToFileURL } from 'node:url';
import { MatchloomError } from '../errors.js';
import { type CallerCall, type Outcome, sendable, type TaskMessage } from './messages.js';
import type { CallerFunctions, Task } from './run-on-thread.js';

export default async function run({ path, input, port, functions }: TaskMessage): Promise<Outcome<unknown>> {
  const unanswered = new Map<number, (value: unknown) => void>();
  let lastId = 0;
  const call = (name: string, values: unknown[]): Promise<unknown> =>
    new Promise((resolve) => {
      port.postMessage({ id: ++lastId, name, values } satisfies CallerCall);
      unanswered.set(lastId, resolve);
    });
  port.on('message', ({ id, value }: { id: number; value: unknown }) => {
    unanswered.get(id)!(value);
    unanswered.delete(id);
  });
  const caller = Object.fromEntries(functions.map((name) => [name, (...values: unknown[]) => call(name, values)]));

  const task = (await import(pathToFileURL(path).href)) as { default: Task<unknown, unknown, CallerFunctions> };
  try {
    return { value: await task.default(input, caller) };
  } catch (error) {
    if (error instanceof MatchloomError) return { error: sendable(error) };
    throw error;
  } finally {
    // Calls that the task did not wait for, such as its notes, must arrive before its outcome does.
    await Promise.all(Array.from(unanswered.keys(), (id) => new Promise((resolve) => unanswered.set(id, resolve))));
    port.close();
  }
}
