import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Comparator, Field, Side } from '../api/shapes.js';
import { NumberInput, RemoveButton, Select } from '../ui/inputs.js';
import { hueOf } from '../ui/share-bar.js';
import { COMPARATOR_WORDS, fieldName } from '../words/model-words.js';
import { percent } from '../words/numbers.js';
import { AddField } from './add-field.js';

const SLIDER_STEP = 0.5;
const SLIDER_END = 10;

const SCALE_LABELS: Partial<Record<Comparator, string>> = {
  number: 'No longer alike at a difference of',
  date: 'No longer alike at (days apart)',
  geo: 'No longer alike at (km apart)',
};

interface Props {
  fields: Field[];
  columns: Record<Side, readonly string[]>;
  onChange: (fields: Field[]) => void;
}

export function FieldsEditor({ fields, columns, onChange }: Props): JSX.Element {
  const total = fields.reduce((sum, { weight = 1 }) => sum + weight, 0);
  return (
    <section class="card stack">
      <div>
        <h2>What counts</h2>
        <p class="muted">
          {fields.length > 0
            ? 'The heavier a field, the more of the score it decides.'
            : 'Nothing is scored, so every pair that the rules allow scores 100%.'}
        </p>
      </div>
      <ul class="entries">
        {fields.map((field, index) => (
          <li key={`${index} ${fieldName(field)}`} role="group" aria-label={fieldName(field)} class={hueOf(index)}>
            <div class="entry-head">
              <span class="swatch" />
              <span class="two-lines">
                <strong class="clipped">{fieldName(field)}</strong>
                <span class="muted small">
                  {COMPARATOR_WORDS[field.compare]} · {percent((field.weight ?? 1) / total)} of the score
                </span>
              </span>
              <RemoveButton label={`Remove ${fieldName(field)}`} onClick={() => onChange(fields.toSpliced(index, 1))} />
            </div>
            <FieldInputs field={field} onChange={(part) => onChange(fields.with(index, { ...field, ...part }))} />
          </li>
        ))}
      </ul>
      <details>
        <summary>Add a field</summary>
        <AddField columns={columns} onAdd={(field) => onChange([...fields, field])} />
      </details>
    </section>
  );
}

function FieldInputs({ field, onChange }: { field: Field; onChange: (part: Partial<Field>) => void }): JSX.Element {
  const { weight = 1, compare, column, against } = field;
  // The end of the slider must not move while it is dragged.
  const [sliderEnd] = useState(Math.max(SLIDER_END, Math.ceil(weight)));
  const scaleLabel = field.levels ? 'No longer alike at (steps apart)' : SCALE_LABELS[compare];
  return (
    <>
      <div class="weight">
        <input
          type="range"
          aria-label="Weight"
          min={SLIDER_STEP}
          max={sliderEnd}
          step={SLIDER_STEP}
          style={{ '--filled': Math.min(1, Math.max(0, (weight - SLIDER_STEP) / (sliderEnd - SLIDER_STEP))) }}
          value={weight}
          onInput={(event) => onChange({ weight: event.currentTarget.valueAsNumber })}
        />
        <NumberInput label="Exact weight" bare value={weight} min={1e-6} onChange={(weight) => onChange({ weight })} />
      </div>
      <div class="option">
        {scaleLabel && (
          <NumberInput label={scaleLabel} value={field.scale} min={1e-9} onChange={(scale) => onChange({ scale })} />
        )}
        {compare === 'date' && (
          <Select
            label="Dates such as 01/02 start with"
            value={field.order ?? ''}
            options={[
              ['', 'automatic'],
              ['dmy', 'the day'],
              ['mdy', 'the month'],
            ]}
            onChange={(order) => onChange({ order: order || undefined })}
          />
        )}
        {compare === 'list' && against && (
          <Select
            label="Shared items, out of"
            value={field.over ?? 'union'}
            options={[
              ['union', 'both lists'],
              ['column', String(column)],
              ['against', String(against)],
            ]}
            onChange={(over) => onChange({ over })}
          />
        )}
      </div>
    </>
  );
}
