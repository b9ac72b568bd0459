import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { RequestError } from '../api/request.js';
import type { ColumnFacts, Model, SavedModel, Side } from '../api/shapes.js';
import { useNames } from '../api/use-names.js';
import { useResource } from '../api/use-resource.js';
import type { OpenGroup } from '../group/open-group.js';
import { Loaded } from '../ui/states.js';
import { useSingleClicks } from '../ui/use-single-clicks.js';
import { sideNames } from '../words/model-words.js';
import { DeriveEditor } from './derive-editor.js';
import { isEdited, rebased, useDraft, withoutOffFields } from './draft.js';
import { FieldsEditor } from './fields-editor.js';
import { emptiedWords, GroupTrial, useTrial } from './group-trial.js';
import { ListsEditor } from './lists-editor.js';
import { ModelBefore } from './model-before.js';
import { tallyOf } from './movements.js';
import { PreviewPanel } from './preview-panel.js';
import { type Questions, QuestionsContext, withDerived } from './questions.js';
import { RulesEditor } from './rules-editor.js';
import { SaveBar } from './save-bar.js';
import { useMarks } from './use-marks.js';
import { usePreview } from './use-preview.js';
import { useSave } from './use-save.js';

type Columns = Record<Side, ColumnFacts[]>;

export function TuneView(open: OpenGroup): JSX.Element {
  const { api, group } = open;
  const saved = useResource((signal) => api.model(signal), [group.id, JSON.stringify(group.model)]);
  const columns = useResource((signal) => api.columns(signal), [group.id, group.publishedAt]);
  // Once the editor is on show, no failed request takes it away.
  if (!saved.value || !columns.value)
    return <Loaded<unknown> resource={saved.value ? columns : saved}>{() => null}</Loaded>;
  return <Workbench key={group.id} open={open} saved={saved.value} columns={columns.value} reload={saved.reload} />;
}

interface Props {
  open: OpenGroup;
  saved: SavedModel;
  columns: Columns;
  reload: () => void;
}

function Workbench({ open, saved, columns, reload }: Props): JSX.Element {
  const [draft, update] = useDraft(open.group.id, saved);
  const { model } = draft;
  const change = (part: Partial<Model>): void => update((last) => ({ ...last, model: { ...last.model, ...part } }));
  const saving = useSave(open, update, reload);
  const marks = useMarks();
  const preview = usePreview(open, withoutOffFields(model), saved.model);
  const refusal = preview.error instanceof RequestError && preview.error.status === 400 ? preview.error : undefined;
  const list = preview.value;
  const trial = useTrial(open, isEdited(draft) && !marks.any && !preview.error ? withoutOffFields(model) : undefined);
  const personOf = useNames(open, open.side, list ? [list.id] : []);

  // The question stays while the next preview loads, so that its control does not flicker.
  const ambiguity = useRef<Questions['ambiguity']>(undefined);
  if (!preview.loading) {
    const { code, details } = refusal?.problem ?? {};
    ambiguity.current = code === 'ambiguous-spelling' ? (details as Questions['ambiguity']) : undefined;
  }

  function save(): void {
    if (marks.any) marks.showFirst();
    else if (!refusal) saving.save(draft, !preview.loading);
  }

  return (
    <div class="stack loose" {...useSingleClicks()}>
      <div class="tune">
        <div class="stack" ref={marks.ref}>
          <QuestionsContext.Provider value={{ ...questionsOf(open, columns, model), ambiguity: ambiguity.current }}>
            <FieldsEditor
              fields={model.fields ?? []}
              saved={saved.model.fields ?? []}
              onChange={(fields) => change({ fields })}
            />
            <RulesEditor rules={model.rules ?? []} onChange={(rules) => change({ rules })} />
            <DeriveEditor value={model} onChange={change} />
            <ListsEditor value={model} onChange={change} />
          </QuestionsContext.Provider>
          <ModelBefore open={open} tag={saved.tag} hasEdits={isEdited(draft)} reload={reload} />
        </div>
        <PreviewPanel {...open} preview={preview} name={list && personOf(list.id).name} waits={marks.any}>
          {trial && <GroupTrial open={open} trial={trial} />}
        </PreviewPanel>
      </div>
      {isEdited(draft) && (
        <SaveBar
          {...{ draft, saved, saving }}
          effect={list ? `For ${personOf(list.id).name}: ${tallyOf(list)}` : undefined}
          obstacle={marks.any ? 'First mend what is marked in red.' : refusal && 'First mend what the preview reports.'}
          warning={trial?.value && emptiedWords(trial.value)}
          onSave={save}
          onRebase={() => update((last) => rebased(last, saved))}
          onDiscard={() => update(() => undefined)}
        />
      )}
    </div>
  );
}

function questionsOf({ group }: OpenGroup, columns: Columns, model: Model): Questions {
  const left = withDerived(columns.left, model);
  const sides = sideNames(group);
  return { left, right: sides ? withDerived(columns.right, model) : left, sides };
}
