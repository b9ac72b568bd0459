import { useState } from 'preact/hooks';

export interface Action {
  busy: boolean;
  error?: Error;
  /** Does nothing while earlier work is under way. */
  run: (work: () => Promise<void>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  function run(work: () => Promise<void>): void {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error }),
    );
  }
  return { ...state, run };
}
