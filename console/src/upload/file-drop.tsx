import type { JSX } from 'preact';
import { Icon } from '../ui/icon.js';
import { RemoveButton } from '../ui/inputs.js';

export const FORMATS = 'CSV, TSV, Excel, JSON, JSON Lines or Parquet';

interface Props {
  title: string;
  hint: string;
  /** Whether files are being dragged over the page. */
  isOver: boolean;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileDrop({ title, hint, isOver, multiple, onFiles }: Props): JSX.Element {
  return (
    <label class={isOver ? 'drop over' : 'drop'}>
      <input
        class="unseen"
        type="file"
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          onFiles([...(input.files ?? [])]);
          input.value = '';
        }}
      />
      <span class="emblem">
        <Icon name="upload" />
      </span>
      <span class="two-lines">
        <strong>{title}</strong>
        <span class="muted small">{hint}</span>
      </span>
    </label>
  );
}

export function FileCard({ file, about, onRemove }: { file: File; about?: string; onRemove: () => void }): JSX.Element {
  const size = file.size < 1e6 ? `${Math.ceil(file.size / 1000)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
  return (
    <div class="card file">
      <span class="emblem">
        <Icon name="file" />
      </span>
      <span class="two-lines">
        <strong class="clipped">{file.name}</strong>
        <span class="muted small">{about ? `${about} · ${size}` : size}</span>
      </span>
      <RemoveButton label={`Remove ${file.name}`} onClick={onRemove} />
    </div>
  );
}
