import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Side } from '../api/shapes.js';
import { createGroup, type Review, type Upload } from '../api/upload-api.js';
import { useAction } from '../api/use-action.js';
import { goTo } from '../app/address.js';
import { ListLengthInput } from '../ui/inputs.js';
import { Failure } from '../ui/states.js';
import { stemOf } from './hold-files.js';
import { forgetKept, uploadKey, useKept } from './use-kept.js';

const LIST_LENGTH = 100;

interface Props {
  domain: string;
  upload: Upload;
  /** Absent while the review does not show these very choices. */
  review?: Review;
  sideNames?: Record<Side, string>;
}

/** It stays on the page, unseen while there is no file, so that no other control resets what was typed here. */
export function StartForm({ domain, upload, review, sideNames }: Props): JSX.Element {
  const [typedName, setName] = useKept<string | undefined>(`${uploadKey(domain)} name`, undefined);
  const [typedLength, setLength] = useKept<number | undefined>(`${uploadKey(domain)} length`, undefined);
  const { busy, error, run, cancel } = useAction();
  useEffect(() => cancel, []);

  const stems = [upload.left, upload.right].flatMap((held) => (held ? stemOf(held.file) : []));
  const name = typedName ?? [...new Set(stems)].join(' and ');
  const length = typedLength ?? review?.model.topK ?? LIST_LENGTH;
  const isReady = review !== undefined && !review.lacksFields;

  async function start(signal: AbortSignal): Promise<void> {
    const model = { ...review!.model, topK: length, sideNames: sideNames ?? review!.model.sideNames };
    await createGroup({ domain, name: name.trim() }, upload, model, signal);
    forgetKept(uploadKey(domain));
    goTo({ group: name.trim() });
  }

  return (
    <form
      class="card stack"
      hidden={!upload.left}
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) run(start);
      }}
    >
      <div class="start">
        <label class="labelled">
          Name this group
          <input
            required
            pattern="(?!\s*\.{0,2}\s*$).*"
            title="A name that is more than spaces or dots"
            value={name}
            onInput={({ currentTarget }) => setName(() => currentTarget.value)}
          />
        </label>
        <ListLengthInput label="Matches in each list" value={length} onChange={(typed) => setLength(() => typed)} />
        <button class="button primary" aria-disabled={busy || !isReady}>
          {busy && <span class="spinner" />}
          {busy ? 'Storing the rows…' : 'Find matches'}
        </button>
      </div>
      {review?.lacksFields && <p class="muted">Nothing is compared yet. Choose a question above, or pair two.</p>}
      <Failure title="Nothing was stored" error={error} />
    </form>
  );
}
