import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

/**
 * For the element around buttons that add or remove entries. It drops the second half of a double click on one, which
 * would land on whatever has taken its place.
 */
export function useSingleClicks(): JSX.IntrinsicElements['div'] {
  const followsButton = useRef(false);
  function guard(event: MouseEvent): void {
    if (event.detail <= 1) followsButton.current = (event.target as Element).closest('button') !== null;
    else if (followsButton.current) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  return { onMouseDownCapture: guard, onClickCapture: guard };
}
