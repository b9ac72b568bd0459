import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A form holds an entry that is not added yet, so its marks are not the model's. */
const MARKED = '[aria-invalid="true"]:not(form *)';

export interface Marks {
  /** For the element around the controls. */
  ref: RefObject<HTMLDivElement | null>;
  any: boolean;
  showFirst: () => void;
}

/** Whether any control is marked as wrong. Each control knows its own bounds, so they are not checked twice. */
export function useMarks(): Marks {
  const ref = useRef<HTMLDivElement>(null);
  const [any, setAny] = useState(false);
  const first = (): HTMLElement | null | undefined => ref.current?.querySelector<HTMLElement>(MARKED);
  useLayoutEffect(() => setAny(Boolean(first())));

  function showFirst(): void {
    first()?.closest('details')?.setAttribute('open', '');
    first()?.focus();
  }
  return { ref, any, showFirst };
}
