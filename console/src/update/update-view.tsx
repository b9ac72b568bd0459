import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Side } from '../api/shapes.js';
import { type HeldFile, previewUpdate, type Update } from '../api/upload-api.js';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { Select } from '../ui/inputs.js';
import { Notice } from '../ui/notice.js';
import { Failure, Loading } from '../ui/states.js';
import { useSingleClicks } from '../ui/use-single-clicks.js';
import { SHEET_KEYS, SIDES } from '../upload/choices.js';
import { FileCard, FileDrop, FORMATS } from '../upload/file-drop.js';
import { checkSize } from '../upload/hold-files.js';
import { ReadOptions } from '../upload/read-options.js';
import { UploadFailure } from '../upload/upload-failure.js';
import { useDroppedFiles } from '../upload/use-dropped-files.js';
import { useFileDrop } from '../upload/use-file-drop.js';
import { useKept } from '../upload/use-kept.js';
import { hasTwoSides, sideName } from '../words/model-words.js';
import { Changes } from './changes.js';
import { withExports } from './place-exports.js';

const holdsFiles = ({ left, right }: Update): boolean => Boolean(left ?? right);

/** Takes in later exports of a group's forms, once the user has seen what they would change. */
export function UpdateView(open: OpenGroup): JSX.Element {
  const { group, refresh } = open;
  // A partition splits one file.
  const sides: readonly Side[] = hasTwoSides(group) && !group.model.partition ? SIDES : ['left'];
  const [update, setUpdate] = useKept<Update>(`update ${group.id}`, { replace: true }, holdsFiles);
  const [isStored, setStored] = useState(false);
  const change = (part: Partial<Update>): void => setUpdate((last) => ({ ...last, ...part }));
  const hasFiles = holdsFiles(update);

  const dropped = useDroppedFiles(group.domain);
  function add(files: File[], side?: Side): void {
    setStored(false);
    dropped.take(files, (held: HeldFile[]) => {
      if (held.length > sides.length) throw new Error('There is room for one file for each side.');
      setUpdate((last) => withExports(last, held, group, side ? [side] : sides));
    });
  }
  const isOver = useFileDrop((files, target) =>
    add(
      files,
      sides.find((side) => target?.closest(`[data-side=${side}]`)),
    ),
  );

  const preview = useResource(
    async (signal) => {
      checkSize([update.left?.file, update.right?.file]);
      return hasFiles ? previewUpdate(group, update, signal) : undefined;
    },
    [update],
    { debounceMs: 200 },
  );

  function finish(): void {
    setUpdate(({ replace }) => ({ replace }));
    setStored(true);
    refresh();
  }

  const toAssignment = (
    <a class="button" href={addressOf({ group: group.name, view: 'assign' })}>
      Go to the pairs
    </a>
  );
  return (
    <div class="stack loose" {...useSingleClicks()}>
      {isStored && (
        <Notice tone="good" title="The group is updated" action={toAssignment}>
          The lists follow in a moment. Pairs change only when you ask.
        </Notice>
      )}
      <section class="card stack">
        <div>
          <h2>Update from a later export</h2>
          <p class="muted">
            You will see who joins, leaves and changes before anything is stored. How matches are scored, the exclusions
            and the pairs all stay.
          </p>
        </div>
        <div class="files">
          {sides.map((side) => {
            const [held, whose] = [update[side], sides.length > 1 ? sideName(group, side) : undefined];
            return (
              <div class="stack tight" data-side={side} key={side}>
                {held ? (
                  <FileCard
                    file={held.file}
                    about={whose}
                    onRemove={() => change({ [side]: undefined, [SHEET_KEYS[side]]: undefined })}
                  />
                ) : (
                  <FileDrop
                    title={whose ? `New file of ${whose}` : 'Drop the new file here, or choose it'}
                    hint={whose ? 'Drop it here, or choose it' : FORMATS}
                    isOver={isOver}
                    onFiles={(files) => add(files, side)}
                  />
                )}
                {held && held.sheets.length > 1 && (
                  <Select
                    label={whose ? `Sheet of ${whose}` : 'Sheet'}
                    value={update[SHEET_KEYS[side]] ?? ''}
                    options={[
                      ['', 'the first with a table'],
                      ...held.sheets.map((name): [string, string] => [name, name]),
                    ]}
                    onChange={(sheet) => change({ [SHEET_KEYS[side]]: sheet })}
                  />
                )}
              </div>
            );
          })}
        </div>
        <label class="check">
          <input type="checkbox" checked={update.replace} onChange={() => change({ replace: !update.replace })} />
          Each file holds everyone, so whoever is not in it has left
        </label>
        <ReadOptions tables={update} onChange={change} />
      </section>
      <Failure title="That was not added" error={dropped.error} />
      {preview.error && (
        <UploadFailure
          title="This cannot be taken in yet"
          error={preview.error}
          fixed={['order', 'decimal']}
          onAnswer={change}
          onRetry={preview.reload}
        />
      )}
      {(dropped.busy || (hasFiles && preview.loading)) && <Loading label="Comparing with the group…" />}
      {!preview.loading && !preview.error && preview.value && (
        <Changes group={group} update={update} preview={preview.value} onStored={finish} />
      )}
    </div>
  );
}
