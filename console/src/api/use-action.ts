import { useRef, useState } from 'preact/hooks';

export interface Action {
  /** Also while the work waits for the end of an outage. */
  busy: boolean;
  error?: Error;
  /** Does nothing while earlier work is under way. */
  run: (work: (signal: AbortSignal) => Promise<void>) => void;
  /** Aborts the signal of the work, for a user who has thought better of it, and forgets its error. */
  cancel: () => void;
}

export function useAction(): Action {
  const [state, setState] = useState<Pick<Action, 'busy' | 'error'>>({ busy: false });
  // Not state, since a second click may come before the next render.
  const running = useRef<AbortController | undefined>(undefined);

  function run(work: (signal: AbortSignal) => Promise<void>): void {
    if (running.current) return;
    const controller = (running.current = new AbortController());
    const end = (error?: Error): void => {
      if (controller.signal.aborted) return;
      running.current = undefined;
      setState({ busy: false, error });
    };
    setState({ busy: true });
    work(controller.signal).then(() => end(), end);
  }

  function cancel(): void {
    running.current?.abort();
    running.current = undefined;
    setState({ busy: false });
  }
  return { ...state, run, cancel };
}
