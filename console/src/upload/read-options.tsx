import type { JSX } from 'preact';
import type { Tables } from '../api/upload-api.js';
import { Select } from '../ui/inputs.js';

interface Props {
  tables: Tables;
  onChange: (part: Partial<Tables>) => void;
}

/** The choices that are seldom needed, since a file that needs one says so. */
export function ReadOptions({ tables, onChange }: Props): JSX.Element {
  return (
    <details>
      <summary>Say how to read the files</summary>
      <div class="form-row">
        <Select
          label="A form that was sent twice"
          value={tables.duplicates ?? ''}
          options={[
            ['', 'ask me'],
            ['last', 'keep the last'],
            ['first', 'keep the first'],
            ['keep', 'keep all'],
          ]}
          onChange={(duplicates) => onChange({ duplicates })}
        />
        <Select
          label="First row"
          value={tables.header ?? ''}
          options={[
            ['', 'automatic'],
            ['yes', 'names the columns'],
            ['no', 'holds values'],
          ]}
          onChange={(header) => onChange({ header })}
        />
        <label class="labelled">
          Encoding
          <input
            placeholder="automatic"
            value={tables.encoding ?? ''}
            onInput={(event) => onChange({ encoding: event.currentTarget.value })}
          />
        </label>
      </div>
    </details>
  );
}
