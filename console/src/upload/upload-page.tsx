import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { inspectUpload, type Upload } from '../api/domain-api.js';
import { GroupApi } from '../api/group-api.js';
import { useAction } from '../api/use-action.js';
import { useResource } from '../api/use-resource.js';
import { addressOf, goTo } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { Failure, Loading } from '../ui/states.js';
import { FileDrop } from './file-drop.js';
import { InferredModel } from './inferred-model.js';
import { UploadFailure } from './upload-failure.js';
import { UploadOptions } from './upload-options.js';
import { carriedFiles } from './use-file-drop.js';

/** The server's limit on a request. A browser that is cut off while it sends would not show the server's reason. */
const MOST_BYTES = 64 * 2 ** 20;

export function UploadPage({ domain }: { domain: string }): JSX.Element {
  const [upload, setUpload] = useState<Upload>(() => ({
    files: carriedFiles.splice(0),
    preset: 'compatibility',
    idColumn: '',
  }));
  const change = (part: Partial<Upload>): void => setUpload((last) => ({ ...last, ...part }));
  return (
    <div class="stack loose narrow">
      <div>
        <a class="back" href={addressOf({})}>
          <Icon name="back" />
          Groups
        </a>
        <h1>Match a file</h1>
        <p class="muted">With one file, its rows are matched with each other. With two, one file with the other.</p>
      </div>
      <FileDrop
        files={upload.files}
        onChange={(files) =>
          change({ files, order: undefined, decimal: undefined, duplicates: undefined, header: undefined })
        }
      />
      {upload.files.length > 0 && (
        <>
          <UploadOptions upload={upload} onChange={change} />
          <Review domain={domain} upload={upload} onChange={change} />
        </>
      )}
    </div>
  );
}

function Review({
  domain,
  upload,
  onChange,
}: {
  domain: string;
  upload: Upload;
  onChange: (part: Partial<Upload>) => void;
}): JSX.Element {
  const inspection = useResource(
    async (signal) => {
      if (upload.files.reduce((bytes, file) => bytes + file.size, 0) < MOST_BYTES) {
        return inspectUpload(domain, upload, signal);
      }
      throw new Error('The console takes up to 64 MiB at once.\nCompress the file with gzip, or use matchloom import.');
    },
    [upload],
    { debounceMs: 300 },
  );
  if (inspection.error) return <UploadFailure error={inspection.error} onChange={onChange} />;
  if (inspection.loading) return <Loading label="Reading the columns…" />;
  return (
    <>
      <InferredModel inspection={inspection.value!} files={upload.files} />
      <Start domain={domain} upload={upload} />
    </>
  );
}

function Start({ domain, upload }: { domain: string; upload: Upload }): JSX.Element {
  const [name, setName] = useState(upload.files.map((file) => file.name.replace(/\.\w+(\.gz)?$/, '')).join(' and '));
  const { busy, error, run } = useAction();

  async function start(): Promise<void> {
    const api = new GroupApi(domain, name.trim());
    await api.create(upload);
    // The group's own page offers a cycle, should this one not start.
    await api.startCycle().catch(() => {});
    goTo({ group: name.trim() });
  }

  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(start);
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
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button class="button primary" aria-disabled={busy}>
          {busy && <span class="spinner" />}
          {busy ? 'Storing the rows…' : 'Find matches'}
        </button>
      </div>
      <Failure error={error} />
    </form>
  );
}
