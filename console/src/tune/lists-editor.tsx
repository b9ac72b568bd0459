import type { JSX } from 'preact';
import type { Model } from '../api/shapes.js';
import { ListLengthInput, PercentInput } from '../ui/inputs.js';
import type { Editing } from './value-inputs.js';

export function ListsEditor({ value: { topK, threshold, balance }, onChange }: Editing<Model>): JSX.Element {
  return (
    <section class="card stack">
      <h2>Lists</h2>
      <div class="form-row">
        <ListLengthInput
          label="Most matches in a list"
          value={topK}

          onChange={(topK) => onChange({ topK })}
        />
        <PercentInput
          label="A match scores over (%)"
          value={threshold}
          onChange={(threshold) => onChange({ threshold })}
        />
        <PercentInput
          label="Even out who is listed (%)"
          value={balance}
          placeholder="0"
          onChange={(balance) => onChange({ balance })}
          onEmpty={() => onChange({ balance: undefined })}
        />
      </div>
      <p class="muted small">
        Evening out gives people who are in few lists a bonus, so that a few do not fill them all.
      </p>
    </section>
  );
}
