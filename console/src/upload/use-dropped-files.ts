import { useEffect, useRef, useState } from 'preact/hooks';
import type { HeldFile } from '../api/upload-api.js';
import { holdFile } from './hold-files.js';

export interface DroppedFiles {
  busy: boolean;
  error?: Error;
  /** Copies the files, and hands them to `use`, which may throw. Drops are taken in their order. */
  take: (files: File[], use: (held: HeldFile[]) => void) => void;
}

export function useDroppedFiles(domain: string): DroppedFiles {
  const [waiting, setWaiting] = useState(0);
  const [error, setError] = useState<Error>();
  const [leaving] = useState(() => new AbortController());
  const turn = useRef(Promise.resolve());
  useEffect(() => () => leaving.abort(), []);

  function take(files: File[], use: (held: HeldFile[]) => void): void {
    setWaiting((count) => count + 1);
    setError(undefined);
    turn.current = turn.current
      .then(async () => use(await Promise.all(files.map((file) => holdFile(domain, file, leaving.signal)))))
      .catch(setError)
      .finally(() => setWaiting((count) => count - 1));
  }
  return { busy: waiting > 0, error, take };
}
