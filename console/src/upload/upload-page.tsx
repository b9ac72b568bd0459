import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { RequestError } from '../api/request.js';
import { type HeldFile, type Review, reviewUpload, type Upload } from '../api/upload-api.js';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { WordingContext } from '../ui/server-text.js';
import { Failure, Loading } from '../ui/states.js';
import { useSingleClicks } from '../ui/use-single-clicks.js';
import { memberWords } from '../words/model-words.js';
import { type Choices, SIDES, suggestedName, swapped, withFiles, without } from './choices.js';
import { FileCard, FileDrop, FORMATS } from './file-drop.js';
import { checkSize } from './hold-files.js';
import { Questions } from './questions.js';
import { Remarks } from './remarks.js';
import { SideChoices } from './side-choices.js';
import { StartForm } from './start-form.js';
import { UploadFailure } from './upload-failure.js';
import { UploadOptions } from './upload-options.js';
import { useDroppedFiles } from './use-dropped-files.js';
import { carriedFiles, useFileDrop } from './use-file-drop.js';
import { uploadKey, useKept } from './use-kept.js';

export function UploadPage({ domain }: { domain: string }): JSX.Element {
  const [choices, setChoices] = useKept<Choices>(
    uploadKey(domain),
    { upload: { preset: 'compatibility' }, sideNames: {} },
    (last) => last.upload.left !== undefined,
  );
  const { upload } = choices;
  const change = (part: Partial<Upload>): void =>
    setChoices((last) => ({ ...last, upload: { ...last.upload, ...part } }));
  const reviewed = useResource(
    async (signal) => {
      checkSize([upload.left?.file, upload.right?.file]);
      return upload.left && { files: [upload.left, upload.right], review: await reviewUpload(domain, upload, signal) };
    },
    [upload],
    { debounceMs: 200 },
  );
  const { error, loading } = reviewed;
  // The last review stays while a choice is tried, so that the page does not jump. It says nothing of other files.
  const isOfTheseFiles = SIDES.every((side, at) => reviewed.value?.files[at] === upload[side]);
  const review = isOfTheseFiles && !error ? reviewed.value?.review : undefined;

  const dropped = useDroppedFiles(domain);
  const latest = useRef({ upload, fault: '' });
  latest.current = { upload, fault: error?.message ?? '' };
  function place(files: HeldFile[]): void {
    const next = withFiles(latest.current.upload, files, latest.current.fault);
    if (!next) throw new Error('A group is made from one file or two.\nRemove a file to make room.');
    change((latest.current.upload = next));
  }
  const add = (files: File[]): void => dropped.take(files, place);
  const isOver = useFileDrop(add);
  useEffect(() => {
    if (carriedFiles.length > 0) add(carriedFiles.splice(0));
  }, []);

  const hasTwoSides = Boolean(upload.right ?? upload.rightSheet);
  const [left, right] = SIDES.map(
    (side) => upload.left && (choices.sideNames[side]?.trim() || suggestedName(upload, side)),
  );
  const sideNames = hasTwoSides ? { left: left!, right: right! } : undefined;
  const columns = review?.columns ?? columnsIn(error);
  return (
    <div class="stack loose narrow" {...useSingleClicks()}>
      <div>
        <a class="back" href={addressOf({})}>
          <Icon name="back" />
          Groups
        </a>
        <h1>Match a file</h1>
        <p class="muted">With one file, its rows are matched with each other. With two, one file with the other.</p>
      </div>
      <div class={upload.left && 'files'}>
        {SIDES.map(
          (side) =>
            upload[side] && (
              <FileCard key={side} file={upload[side].file} onRemove={() => setChoices(() => without(choices, side))} />
            ),
        )}
        {!upload.right && (
          <FileDrop
            multiple
            title={upload.left ? 'Add a second file' : 'Drop one file or two here, or choose them'}
            hint={upload.left ? 'Optional' : FORMATS}
            isOver={isOver}
            onFiles={add}
          />
        )}
      </div>
      <Failure title="That was not added" error={dropped.error} />
      {upload.left && (
        <>
          <UploadOptions upload={upload} onChange={change}>
            <div class="halves">
              {SIDES.filter((side) => side === 'left' || hasTwoSides || upload.left!.sheets.length > 1).map((side) => (
                <SideChoices
                  key={side}
                  {...{ ...choices, side, hasTwoSides, review }}
                  columns={columns?.[side]}
                  onChange={change}
                  onName={(name) => setChoices((last) => ({ ...last, sideNames: { ...last.sideNames, [side]: name } }))}
                />
              ))}
            </div>
            {(upload.right ?? (upload.sheet && upload.rightSheet)) && (
              <button class="button quiet" onClick={() => setChoices(() => swapped(choices))}>
                <Icon name="swap" />
                Swap sides
              </button>
            )}
          </UploadOptions>
          {error && (
            <UploadFailure
              title="This cannot be matched yet"
              error={error}
              onAnswer={change}
              onRetry={reviewed.reload}
            />
          )}
          {error && upload.corrections && (
            <button class="button" onClick={() => change({ corrections: undefined })}>
              Undo my changes to the questions
            </button>
          )}
        </>
      )}
      {review && (
        <div class="stack loose" aria-busy={loading}>
          <WordingContext.Provider value={{ sides: sideNames, members: memberWords(upload) }}>
            <Remarks notes={review.notes} />
            <Questions
              {...{ review, sideNames }}
              corrections={upload.corrections}
              onCorrect={(corrections) => change({ corrections })}
            />
          </WordingContext.Provider>
        </div>
      )}
      {(dropped.busy || (upload.left && !review && !error)) && <Loading label="Reading the columns…" />}
      <StartForm {...{ domain, upload, sideNames }} review={loading ? undefined : review} />
    </div>
  );
}

function columnsIn(error?: Error): Review['columns'] | undefined {
  return error instanceof RequestError ? (error.problem?.details?.columns as Review['columns']) : undefined;
}
