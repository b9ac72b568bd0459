const CONTROLS = 'a[href], button, input, select, textarea, summary';

/** Where a control stood, since it can no longer say once it is off the page. */
interface Spot {
  control: HTMLElement;
  /** Innermost first. */
  ancestors: HTMLElement[];
  /** Those before it and then those after it, each nearest first. */
  others: HTMLElement[];
  byKeyboard: boolean;
}

/** Whenever the control that has the focus leaves `root`, the nearest one that is left takes it. Returns how to stop. */
export function keepFocusIn(root: HTMLElement): () => void {
  let spot: Spot | undefined;
  function follow(): void {
    if (spot && !spot.control.isConnected && document.activeElement === document.body) focusNear(spot);
    spot = spotOfFocus(root);
  }
  const observer = new MutationObserver(follow);
  observer.observe(root, { childList: true, subtree: true });
  root.addEventListener('focusin', follow);
  return () => {
    observer.disconnect();
    root.removeEventListener('focusin', follow);
  };
}

function spotOfFocus(root: HTMLElement): Spot | undefined {
  const controls = [...root.querySelectorAll<HTMLElement>(CONTROLS)];
  const place = controls.indexOf(document.activeElement as HTMLElement);
  if (place < 0) return undefined;
  const control = controls[place];
  const ancestors = [control.parentElement!];
  while (ancestors.at(-1) !== root) ancestors.push(ancestors.at(-1)!.parentElement!);
  const others = [...controls.slice(0, place).reverse(), ...controls.slice(place + 1)];
  return { control, ancestors, others, byKeyboard: control.matches(':focus-visible') };
}

function focusNear({ ancestors, others, byKeyboard }: Spot): void {
  // Under a finger or a pointer, the page must not jump, and a phone must not open its keyboard.
  const able = others.filter((other) => other.isConnected && (byKeyboard || !other.matches('input, select, textarea')));
  for (const ancestor of ancestors) {
    for (const other of able.filter((one) => ancestor.contains(one))) {
      other.focus({ preventScroll: !byKeyboard });
      if (document.activeElement !== document.body) return;
    }
  }
}
