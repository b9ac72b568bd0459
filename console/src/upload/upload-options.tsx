import type { JSX } from 'preact';
import type { Upload } from '../api/domain-api.js';
import type { Preset } from '../api/shapes.js';
import { ReadOptions } from './read-options.js';

const PRESETS: [Preset, title: string, example: string][] = [
  ['compatibility', 'Good partners', 'Rows that suit each other: mentors and mentees, candidates and jobs.'],
  ['linkage', 'The same thing twice', 'Rows that describe one product, company or person in other words.'],
];

interface Props {
  upload: Upload;
  onChange: (part: Partial<Upload>) => void;
}

export function UploadOptions({ upload, onChange }: Props): JSX.Element {
  return (
    <section class="card stack">
      <fieldset>
        <legend>
          <h2>What are you looking for?</h2>
        </legend>
        <div class="choices">
          {PRESETS.map(([preset, title, example]) => (
            <label class="choice" key={preset}>
              <input
                type="radio"
                name="preset"
                checked={upload.preset === preset}
                onChange={() => onChange({ preset })}
              />
              <span class="two-lines">
                <strong>{title}</strong>
                <span class="muted small">{example}</span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      <details>
        <summary>Name the id column, or bring a model</summary>
        <div class="form-row">
          <label class="labelled">
            Id column
            <input
              placeholder="automatic"
              value={upload.idColumn}
              onInput={(event) => onChange({ idColumn: event.currentTarget.value })}
            />
          </label>
          {(upload.files.length > 1 || upload.rightSheet) && (
            <label class="labelled">
              Ids of the right side
              <input
                placeholder="the same, or automatic"
                value={upload.rightId ?? ''}
                onInput={(event) => onChange({ rightId: event.currentTarget.value })}
              />
            </label>
          )}
          <label class="labelled">
            Duplicate rows
            <select
              value={upload.duplicates ?? ''}
              onChange={(event) => onChange({ duplicates: event.currentTarget.value })}
            >
              <option value="">ask me</option>
              <option value="first">keep the first</option>
              <option value="last">keep the last</option>
              <option value="keep">keep all</option>
            </select>
          </label>
          <label class="labelled">
            Model file
            <input
              type="file"
              accept=".json"
              onChange={(event) => onChange({ model: event.currentTarget.files?.[0] })}
            />
          </label>
        </div>
      </details>
      <ReadOptions upload={upload} onChange={onChange} />
    </section>
  );
}
