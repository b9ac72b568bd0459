import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * Makes the whole window take files, since a browser would leave the page for one that lands beside a target. It says
 * whether files are being dragged over it.
 */
export function useFileDrop(onDrop: (files: File[], target?: Element) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop')
        onDrop([...event.dataTransfer.files], event.target instanceof Element ? event.target : undefined);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, listening);
    return () => listening.abort();
  }, [onDrop]);
  return isOver;
}

/** Files that were dropped on another page, until the upload page takes them. */
export const carriedFiles: File[] = [];
