import { useEffect, useState } from 'preact/hooks';
import { type Resource, useResource } from './use-resource.js';

/**
 * For what reads a whole group. A count runs to its end before the one for a later `moment` begins, or a large group that
 * changes often would never show one.
 */
export function useCount<Value>(count: (signal: AbortSignal) => Promise<Value>, moment: string): Resource<Value> {
  const [countedAt, setCountedAt] = useState(moment);
  const resource = useResource(count, [countedAt]);
  useEffect(() => {
    if (!resource.loading) setCountedAt(moment);
  }, [resource.loading, moment]);
  return resource;
}
