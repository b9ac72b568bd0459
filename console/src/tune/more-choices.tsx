import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Controls that are seldom needed. It opens by itself when one of them is marked. */
export function MoreChoices({ children }: { children: ComponentChildren }): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (details.current!.querySelector('[aria-invalid="true"]')) details.current!.open = true;
  });
  return (
    <details ref={details} class="more-choices whole-row">
      <summary class="small">More choices</summary>
      <div class="form-row">{children}</div>
    </details>
  );
}
