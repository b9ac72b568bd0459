import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../api/use-action.js';
import { Dialog } from './dialog.js';
import { Failure } from './states.js';

interface Props {
  label: string;
  question: string;
  /** The words of the two buttons. */
  no: string;
  yes: string;
  onYes: (signal: AbortSignal) => Promise<void>;
  children: ComponentChildren;
}

/** A button for what cannot be undone. It asks first. */
export function ConfirmButton({ label, question, no, yes, onYes, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { busy, error, run, cancel } = useAction();
  return (
    <div>
      <button class="button quiet danger" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={question} onClose={() => (cancel(), setOpen(false))}>
          {(close) => (
            <>
              <p>{children}</p>
              <Failure error={error} />
              <div class="row end">
                <button class="button" onClick={close}>
                  {no}
                </button>
                <button
                  class="button danger"
                  aria-disabled={busy}
                  onClick={() => run((signal) => onYes(signal).then(close))}
                >
                  {yes}
                </button>
              </div>
            </>
          )}
        </Dialog>
      )}
    </div>
  );
}
