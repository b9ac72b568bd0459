import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useAction } from '../api/use-action.js';
import { goTo } from '../app/address.js';
import { Failure } from '../ui/states.js';
import { counted } from '../words/numbers.js';
import type { OpenGroup } from './open-group.js';

export function DeleteGroup({ api, group }: OpenGroup): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const { busy, error, run, cancel } = useAction();
  return (
    <div>
      <button class="button quiet danger" onClick={() => dialog.current?.showModal()}>
        Delete this group…
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="delete-title" onClose={cancel}>
        <div class="stack">
          <h2 id="delete-title">Delete “{group.name}”?</h2>
          <p>
            Its {counted(group.nodes.left + group.nodes.right, 'node')}, its lists and its model will be gone. This
            cannot be undone.
          </p>
          <Failure error={error} />
          <div class="row end">
            <button class="button" onClick={() => dialog.current?.close()}>
              Keep it
            </button>
            <button
              class="button danger"
              aria-disabled={busy}
              onClick={() => run((signal) => api.drop(signal).then(() => goTo({})))}
            >
              Delete the group
            </button>
          </div>
        </div>
      </dialog>
    </div>
  );
}
