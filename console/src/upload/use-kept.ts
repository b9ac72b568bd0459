import { useRef, useState } from 'preact/hooks';

const kept = new Map<string, { value: unknown; isWork: boolean }>();

addEventListener('beforeunload', (event) => {
  if ([...kept.values()].some(({ isWork }) => isWork)) event.preventDefault();
});

/**
 * State that outlasts a look at another page of the console. While `isWork` holds of it, the browser asks before a
 * reload or a closed tab loses it.
 */
export function useKept<Value>(
  key: string,
  initial: Value,
  isWork?: (value: Value) => boolean,
): [Value, (update: (last: Value) => Value) => void] {
  const [value, setValue] = useState(() => (kept.has(key) ? (kept.get(key)!.value as Value) : initial));
  const latest = useRef(value);
  function change(update: (last: Value) => Value): void {
    latest.current = update(latest.current);
    kept.set(key, { value: latest.current, isWork: isWork?.(latest.current) ?? false });
    setValue(latest.current);
  }
  return [value, change];
}

/** Forgets what is kept under the keys that start so, or else all. */
export function forgetKept(start = ''): void {
  for (const key of kept.keys()) if (key.startsWith(start)) kept.delete(key);
}

/** How the keys of a domain's upload page start. */
export const uploadKey = (domain: string): string => `upload ${JSON.stringify(domain)}`;
