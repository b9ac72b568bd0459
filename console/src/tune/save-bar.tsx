import type { JSX } from 'preact';
import type { Action } from '../api/use-action.js';
import { Failure } from '../ui/states.js';

interface Props {
  /** What the edits do to the previewed list, which is out of sight on a phone. */
  effect?: string;
  saving: Action;
  /** Absent while the model is one that a cycle would refuse. */
  onSave?: () => void;
  onDiscard: () => void;
}

export function SaveBar({ effect, saving, onSave, onDiscard }: Props): JSX.Element {
  return (
    <div class="card save-bar stack tight">
      <Failure error={saving.error} />
      <p class="muted small on-phone">{effect}</p>
      <div class="row end">
        <p role="status">
          <strong>Not saved yet.</strong>{' '}
          <span class="muted off-phone">
            {onSave ? 'Saving makes every list again.' : 'First mend what the preview reports.'}
          </span>
        </p>
        <button class="button quiet" onClick={onDiscard}>
          Discard
        </button>
        <button class="button primary" aria-disabled={saving.busy || !onSave} onClick={onSave}>
          Save model
        </button>
      </div>
    </div>
  );
}
