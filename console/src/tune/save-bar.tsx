import type { JSX } from 'preact';
import type { Model, SavedModel } from '../api/shapes.js';
import { Notice } from '../ui/notice.js';
import { Failure } from '../ui/states.js';
import { changedKeys, type Draft } from './draft.js';
import { codeOf, type Saving } from './use-save.js';

const PART_WORDS: Partial<Record<keyof Model, string>> = {
  fields: 'what counts',
  rules: 'the rules',
  derive: 'the ages from dates',
};

interface Props {
  draft: Draft;
  saved: SavedModel;
  /** What the edits do to the previewed list, which is out of sight on a phone. */
  effect?: string;
  /** What must be done before the model can be saved. */
  obstacle?: string;
  warning?: string;
  saving: Saving;
  onSave: () => void;
  onRebase: () => void;
  onDiscard: () => void;
}

export function SaveBar({
  draft,
  saved,
  effect,
  obstacle,
  warning,
  saving,
  onSave,
  onRebase,
  onDiscard,
}: Props): JSX.Element {
  const leaving = (act: () => void) => () => {
    saving.cancel();
    act();
  };
  const rebase = saved.tag !== draft.base.tag && (
    <button class="button" onClick={leaving(onRebase)}>
      Add my changes to theirs
    </button>
  );
  return (
    <div class="card save-bar stack tight">
      {codeOf(saving.error) === 'model-changed' ? (
        <Notice tone="bad" title="Not saved: this model was changed somewhere else" action={rebase}>
          Your changes are still here. {clashWords(draft, saved)} To see theirs alone, discard yours.
        </Notice>
      ) : (
        !obstacle && <Failure error={saving.error} />
      )}
      {!obstacle && <p class="muted small on-phone">{effect}</p>}
      <div class="row end">
        <p role="status">
          <strong>{saving.busy ? 'Saving…' : 'Not saved yet.'}</strong>{' '}
          <span class={(obstacle ?? warning) ? 'muted' : 'muted off-phone'}>
            {obstacle ?? warning ?? 'Saving makes every list again.'}
          </span>
        </p>
        <button class="button quiet" onClick={leaving(onDiscard)}>
          Discard
        </button>
        <button class="button primary" onClick={onSave}>
          Save model
        </button>
      </div>
    </div>
  );
}

function clashWords({ model, base }: Draft, saved: SavedModel): string {
  const theirs = changedKeys(base.model, saved.model);
  const both = changedKeys(base.model, model).filter((key) => theirs.includes(key));
  if (both.length === 0) return '';
  const parts = new Intl.ListFormat('en').format(new Set(both.map((key) => PART_WORDS[key] ?? 'a setting')));
  return `You both changed ${parts}, and there yours would replace theirs.`;
}
