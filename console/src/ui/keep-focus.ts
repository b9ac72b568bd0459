const CONTROLS = 'main :is(a[href], button, input, select, textarea, summary)';

/**
 * Call it just before a change that may take `control` off the page. If the focus is lost with it, the next control that
 * is left takes it, or else the one before.
 */
export function keepFocusNear(control: Element | null): void {
  const controls = [...document.querySelectorAll<HTMLElement>(CONTROLS)];
  const place = controls.indexOf(control as HTMLElement);
  if (place < 0) return;
  // The page must not jump under a pointer.
  const preventScroll = !controls[place].matches(':focus-visible');
  requestAnimationFrame(() => {
    for (const other of [...controls.slice(place + 1), ...controls.slice(0, place).reverse()]) {
      if (document.activeElement !== document.body) return;
      other.focus({ preventScroll });
    }
  });
}
