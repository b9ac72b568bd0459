import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../ui/icon.js';
import { RemoveButton } from '../ui/inputs.js';
import { Notice } from '../ui/notice.js';
import { useFileDrop } from './use-file-drop.js';

interface Props {
  files: File[];
  onChange: (files: File[]) => void;
}

export function FileDrop({ files, onChange }: Props): JSX.Element {
  const isOver = useFileDrop(add);
  const [tooMany, setTooMany] = useState(false);

  function add(more: Iterable<File>): void {
    const all = [...files, ...more];
    setTooMany(all.length > 2);
    if (all.length <= 2 && all.length > files.length) onChange(all);
  }

  return (
    <div class="stack">
      <div class={files.length > 0 ? 'files' : undefined}>
        {files.map((file, index) => (
          <div class="card file" key={index}>
            <span class="emblem">
              <Icon name="file" />
            </span>
            <span class="two-lines">
              <strong class="clipped">{file.name}</strong>
              <span class="muted small">
                {files.length > 1 && (index === 0 ? 'Left side · ' : 'Right side · ')}
                {sizeOf(file)}
              </span>
            </span>
            <RemoveButton label={`Remove ${file.name}`} onClick={() => onChange(files.toSpliced(index, 1))} />
          </div>
        ))}
        {files.length < 2 && (
          <label class={isOver ? 'drop over' : 'drop'}>
            <input
              class="unseen"
              type="file"
              multiple
              onChange={({ currentTarget: input }) => {
                add(input.files ?? []);
                input.value = '';
              }}
            />
            <span class="emblem">
              <Icon name={files.length === 0 ? 'upload' : 'plus'} />
            </span>
            <span class="two-lines">
              <strong>{files.length === 0 ? 'Drop one file or two here, or choose them' : 'Add a second file'}</strong>
              <span class="muted small">
                {files.length === 0 ? 'CSV, TSV, Excel, JSON, JSON Lines or Parquet' : 'Optional'}
              </span>
            </span>
          </label>
        )}
      </div>
      {files.length === 2 && (
        <button class="button quiet" onClick={() => onChange(files.toReversed())}>
          <Icon name="swap" />
          Swap sides
        </button>
      )}
      {tooMany && <Notice tone="warn">A group is made from one file or two, so these were not added.</Notice>}
    </div>
  );
}

function sizeOf({ size }: File): string {
  return size < 1e6 ? `${Math.ceil(size / 1000)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}
