import { useLayoutEffect } from 'preact/hooks';

/** Has the browser ask before a reload or a closed tab loses work. */
export function useLeaveWarning(hasWork: boolean): void {
  useLayoutEffect(() => {
    if (!hasWork) return undefined;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [hasWork]);
}
