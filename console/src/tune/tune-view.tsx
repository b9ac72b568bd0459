import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RequestError } from '../api/request.js';
import type { DescribedModel, Model } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { useResource } from '../api/use-resource.js';
import type { OpenGroup } from '../group/open-group.js';
import { NumberInput } from '../ui/inputs.js';
import { Loaded } from '../ui/states.js';
import { hasTwoSides } from '../words/model-words.js';
import { FieldsEditor } from './fields-editor.js';
import { tallyOf } from './movements.js';
import { PreviewPanel } from './preview-panel.js';
import { RulesEditor } from './rules-editor.js';
import { SaveBar } from './save-bar.js';
import { usePreview } from './use-preview.js';

/** By group id, so that a look at another view loses no edit. */
const unsavedModels = new Map<string, Model>();

addEventListener('beforeunload', (event) => {
  if (unsavedModels.size > 0) event.preventDefault();
});

export function TuneView(open: OpenGroup): JSX.Element {
  const described = useResource((signal) => open.api.model(signal), [JSON.stringify(open.group.model)]);
  return <Loaded resource={described}>{(value) => <Workbench {...open} described={value} />}</Loaded>;
}

function Workbench({ described, ...open }: OpenGroup & { described: DescribedModel }): JSX.Element {
  const { api, group, refresh } = open;
  const [draft, setDraft] = useState(unsavedModels.get(group.id));
  const saving = useAction();
  const model = draft ?? described.model;
  const preview = usePreview(open, model);
  const trial = preview.value;
  const isRefused = preview.error instanceof RequestError && preview.error.status === 400;
  const isEdited = unsavedModels.has(group.id);
  const { left, right } = described.columns;
  const columns = { left, right: hasTwoSides(group) ? right : left };

  // A saved draft stays on show until the server's copy has come.
  useEffect(() => setDraft(unsavedModels.get(group.id)), [described]);

  function change(part: Partial<Model>): void {
    const edited = { ...model, ...part };
    unsavedModels.set(group.id, edited);
    setDraft(edited);
  }

  function discard(): void {
    unsavedModels.delete(group.id);
    setDraft(undefined);
  }

  async function save(): Promise<void> {
    await api.saveModel(model);
    unsavedModels.delete(group.id);
    // Should the cycle not start, the page says that the model waits, and offers one.
    await api.startCycle().catch(() => {});
    refresh();
  }

  return (
    <>
      <div class="tune">
        <div class="stack">
          <FieldsEditor fields={model.fields ?? []} columns={columns} onChange={(fields) => change({ fields })} />
          <RulesEditor rules={model.rules ?? []} columns={columns} onChange={(rules) => change({ rules })} />
          <section class="card stack">
            <h2>Lists</h2>
            <div class="form-row">
              <NumberInput
                label="Most matches in a list"
                value={model.topK}
                min={1}
                max={1000}
                step={1}
                onChange={(topK) => change({ topK })}
              />
              <NumberInput
                label="A match scores over (%)"
                value={model.threshold === undefined ? undefined : model.threshold * 100}
                min={0}
                max={100}
                onChange={(percent) => change({ threshold: Number((percent / 100).toFixed(6)) })}
              />
            </div>
          </section>
        </div>
        <PreviewPanel {...open} preview={preview} />
      </div>
      {isEdited && (
        <SaveBar
          effect={preview.error?.message ?? (trial ? `For ${trial.id}: ${tallyOf(trial)}` : undefined)}
          saving={saving}
          onSave={isRefused ? undefined : () => saving.run(save)}
          onDiscard={discard}
        />
      )}
    </>
  );
}
