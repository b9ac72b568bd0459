import { useCallback, useEffect, useRef, useState } from 'preact/hooks';

export interface Resource<Value> {
  /** The last value that came. It stays on show while the next one loads. */
  value?: Value;
  error?: Error;
  loading: boolean;
  reload: () => void;
}

interface Timing<Value> {
  /** How long the inputs must rest before a request goes. The first goes at once. */
  debounceMs?: number;
  /** How long to wait before asking again, while the tab is in view. */
  pollMs?: (value: Value | undefined) => number;
}

/** Loads whenever `inputs` change, and cancels a request whose answer is no longer wanted. */
export function useResource<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  { debounceMs = 0, pollMs }: Timing<Value> = {},
): Resource<Value> {
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ to?: unknown[]; value?: Value; error?: Error }>({});
  const hasAsked = useRef(false);
  const question = [...inputs, round];

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const askIn = (ms: number, isPoll: boolean): number =>
      window.setTimeout(() => (isPoll && document.hidden ? (timer = askIn(ms, true)) : void ask()), ms);
    let isAsking = false;
    // Someone who returns from another window has often changed something there.
    if (pollMs) addEventListener('focus', () => isAsking || void ask(), { signal });

    async function ask(): Promise<void> {
      clearTimeout(timer);
      isAsking = true;
      const outcome = await load(signal).then(
        (value) => ({ value, error: undefined }),
        (error: Error) => ({ error }),
      );
      if (signal.aborted) return;
      isAsking = false;
      setAnswer(({ value }) => ({ to: question, value, ...outcome }));
      if (pollMs) timer = askIn(pollMs('value' in outcome ? outcome.value : undefined), true);
    }

    let timer = askIn(hasAsked.current ? debounceMs : 0, false);
    hasAsked.current = true;
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, question);

  const loading = !question.every((input, index) => answer.to && Object.is(input, answer.to[index]));
  const reload = useCallback(() => setRound((last) => last + 1), []);
  return { value: answer.value, error: loading ? undefined : answer.error, loading, reload };
}
