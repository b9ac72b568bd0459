import type { JSX } from 'preact';
import type { Model } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import type { OpenGroup } from '../group/open-group.js';
import { Failure } from '../ui/states.js';
import { lookedFor } from '../words/field-words.js';
import { fieldName, sideNames } from '../words/model-words.js';
import { whole } from '../words/numbers.js';
import { ruleSentences, type SideNames } from '../words/rule-words.js';
import { codeOf } from './use-save.js';

interface Props {
  open: OpenGroup;
  /** Of the model that the page shows. */
  tag: string;
  hasEdits: boolean;
  reload: () => void;
}

/** The way back from a save. Nothing, where the group has had no other model. */
export function ModelBefore({ open: { api, group, refresh }, tag, hasEdits, reload }: Props): JSX.Element | null {
  const { busy, error, run } = useAction();
  if (!group.previousModel) return null;

  async function goBack(signal: AbortSignal): Promise<void> {
    try {
      await api.rollBack(tag, signal);
      // Should the cycle not start, the page says that the model waits, and offers one.
      await api.startCycle().catch(() => {});
    } finally {
      reload();
      refresh();
    }
  }

  const wasChanged = codeOf(error) === 'model-changed';
  return (
    <section class="card stack" aria-label="The model before">
      <div>
        <h2>The model before</h2>
        <p class="muted">Going back makes every list again, scored as it was. Go back once more to undo that.</p>
      </div>
      <ul class="remarks">
        {modelLines(group.previousModel, sideNames(group)).map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
      <div class="row">
        <button class="button" aria-disabled={busy || hasEdits} onClick={() => hasEdits || run(goBack)}>
          {busy && <span class="spinner" />}
          Go back to this model
        </button>
        {hasEdits && <span class="muted small">First discard your changes.</span>}
      </div>
      <Failure
        title="Nothing was changed"
        error={
          wasChanged ? new Error('The model has just been changed somewhere else. Look at it again first.') : error
        }
      />
    </section>
  );
}

function modelLines(model: Model, sides: SideNames): string[] {
  const { fields, topK, threshold, balance } = model;
  const percent = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;
  const scored = fields?.map(
    (field) => `${fieldName(field)} (${lookedFor(field).toLowerCase()}, weight ${field.weight ?? 1})`,
  );
  return [
    ...(scored ?? ['The questions that count are chosen automatically.']),
    ...(model.rules?.length ? ruleSentences(model, sides) : ['There are no rules.']),
    topK !== undefined && `Most matches in a list: ${whole(topK)}`,
    threshold !== undefined && `A match scores over ${percent(threshold)}`,
    balance !== undefined && `Even out who is listed: ${percent(balance)}`,
  ].filter((line) => line !== false);
}
