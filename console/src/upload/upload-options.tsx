import type { ComponentChildren, JSX } from 'preact';
import type { Upload } from '../api/upload-api.js';
import type { Preset } from '../api/shapes.js';
import { ReadOptions } from './read-options.js';

const PRESETS: [Preset, title: string, example: string][] = [
  ['compatibility', 'Good partners', 'Rows that suit each other: mentors and mentees, candidates and jobs.'],
  ['linkage', 'The same thing twice', 'Rows that describe one product, company or person in other words.'],
];

interface Props {
  upload: Upload;
  onChange: (part: Partial<Upload>) => void;
  /** The sides' own choices. */
  children: ComponentChildren;
}

export function UploadOptions({ upload, onChange, children }: Props): JSX.Element {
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
      {children}
      <ReadOptions tables={upload} onChange={onChange} />
      <details>
        <summary>Bring a model</summary>
        <label class="labelled">
          Model file
          <input type="file" accept=".json" onChange={(event) => onChange({ model: event.currentTarget.files?.[0] })} />
        </label>
      </details>
    </section>
  );
}
