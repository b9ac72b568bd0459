import type { CallOptions } from '../library/api/input.js';
import type { Messages } from './terminal/messages.js';

/** What every command runs with. */
export interface Context extends Required<CallOptions> {
  messages: Messages;
}

/** The part of the context that the library takes. */
export function callOptions({ signal, onNote, onProgress }: Context): CallOptions {
  return { signal, onNote, onProgress };
}
