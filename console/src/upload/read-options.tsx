import type { JSX } from 'preact';
import type { Upload } from '../api/domain-api.js';

const TEXTS = [
  ['encoding', 'Encoding', 'automatic'],
  ['sheet', 'Sheet', 'the first table'],
  ['rightSheet', 'Sheet of the other side', 'none'],
] as const;

interface Props {
  upload: Upload;
  onChange: (part: Partial<Upload>) => void;
}

export function ReadOptions({ upload, onChange }: Props): JSX.Element {
  return (
    <details>
      <summary>Say how to read the files</summary>
      <div class="form-row">
        <label class="labelled">
          First row
          <select value={upload.header ?? ''} onChange={(event) => onChange({ header: event.currentTarget.value })}>
            <option value="">automatic</option>
            <option value="yes">names the columns</option>
            <option value="no">holds values</option>
          </select>
        </label>
        {TEXTS.map(([key, label, placeholder]) => (
          <label class="labelled" key={key}>
            {label}
            <input
              placeholder={placeholder}
              value={upload[key] ?? ''}
              onInput={(event) => onChange({ [key]: event.currentTarget.value })}
            />
          </label>
        ))}
      </div>
    </details>
  );
}
