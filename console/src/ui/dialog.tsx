import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.js';
import { OutageNotice } from './outage-notice.js';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  /** `close` gives the focus back to the control that opened it. */
  children: (close: () => void) => ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: Props): JSX.Element {
  const [dialog, titleId] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog ref={dialog} class={wide ? 'card wide' : 'card'} aria-labelledby={titleId} onClose={onClose}>
      <OutageNotice />
      <div class="stack">
        <h2 id={titleId}>{title}</h2>
        {children(close)}
      </div>
      <button class="button quiet square close" aria-label="Close" onClick={close}>
        <Icon name="close" />
      </button>
    </dialog>
  );
}
