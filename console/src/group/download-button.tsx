import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { download, type FileChoice } from '../api/download.js';
import type { GroupApi } from '../api/group-api.js';
import { useAction } from '../api/use-action.js';
import { useResource } from '../api/use-resource.js';
import { Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { Select } from '../ui/inputs.js';
import { Failure, Loaded } from '../ui/states.js';

interface Props {
  api: GroupApi;
  label: string;
  file: Parameters<typeof download>[0];
}

/** Opens a dialog in which to pick a file's format and columns. The picks last for the next download. */
export function DownloadButton({ api, label, file }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [choice, setChoice] = useState<FileChoice>({ format: 'xlsx', columns: [] });
  return (
    <>
      <button class="button" onClick={() => setOpen(true)}>
        <Icon name="download" />
        <span class="clipped">{label}</span>
      </button>
      {isOpen && <DownloadDialog {...{ api, label, file, choice, setChoice }} onClose={() => setOpen(false)} />}
    </>
  );
}

interface DialogProps extends Props {
  choice: FileChoice;
  setChoice: (choice: FileChoice) => void;
  onClose: () => void;
}

function DownloadDialog({ api, label, file, choice, setChoice, onClose }: DialogProps): JSX.Element {
  const { busy, error, run, cancel } = useAction();
  const known = useResource(async (signal) => {
    const { left, right } = (await api.model(signal)).columns;
    return [...new Set([...left, ...right])];
  }, []);

  const { format } = choice;
  const columns = choice.columns.filter((column) => known.value?.includes(column) ?? true);
  const toggled = (column: string): string[] =>
    columns.includes(column) ? columns.filter((other) => other !== column) : [...columns, column];
  return (
    <Dialog title={label} onClose={() => (cancel(), onClose())}>
      {(close) => (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            run((signal) => download(file, { format, columns }, signal).then(close));
          }}
        >
          <Select
            label="Format"
            value={format}
            options={[
              ['xlsx', 'Excel workbook (xlsx)'],
              ['csv', 'Plain table (CSV)'],
            ]}
            onChange={(picked) => setChoice({ format: picked, columns })}
          />
          <p class="muted small">
            {format === 'xlsx'
              ? 'It has names, addresses and scores, and what each pair has in common.'
              : 'It has the ids and scores of each pair.'}
          </p>
          <fieldset class="column-picks">
            <legend>Also give these columns</legend>
            <Loaded resource={known}>
              {(all) =>
                all.map((column) => (
                  <label class="check" key={column}>
                    <input
                      type="checkbox"
                      checked={columns.includes(column)}
                      onChange={() => setChoice({ format, columns: toggled(column) })}
                    />
                    {column}
                  </label>
                ))
              }
            </Loaded>
          </fieldset>
          <Failure title="The download failed" error={error} />
          <div class="row end">
            <button type="button" class="button" onClick={close}>
              Cancel
            </button>
            <button class="button primary" aria-disabled={busy}>
              {busy && <span class="spinner" />}
              Save the file
            </button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
