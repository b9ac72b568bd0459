import type { JSX } from 'preact';
import type { Field } from '../api/shapes.js';
import { RemoveButton } from '../ui/inputs.js';
import { hueOf } from '../ui/share-bar.js';
import { lookedFor } from '../words/field-words.js';
import { fieldName } from '../words/model-words.js';
import { percent } from '../words/numbers.js';
import { AddField } from './add-field.js';
import { isOn } from './draft.js';
import { FieldInputs } from './field-inputs.js';
import { useQuestions } from './questions.js';

interface Props {
  fields: Field[];
  saved: Field[];
  onChange: (fields: Field[]) => void;
}

export function FieldsEditor({ fields, saved, onChange }: Props): JSX.Element {
  const { sides } = useQuestions();
  const scored = fields.filter(isOn);
  const weightOf = ({ weight = 1 }: Field): number => Math.max(0, weight || 0);
  const total = scored.reduce((sum, field) => sum + weightOf(field), 0);

  function captionOf(field: Field): string {
    const share = isOn(field)
      ? `${percent(weightOf(field) / total || 0)} of the score`
      : 'Off, and left out when you save';
    return [lookedFor(field), field.side && sides?.[field.side], share].filter(Boolean).join(' · ');
  }

  return (
    <section class="card stack">
      <div>
        <h2>What counts</h2>
        <p class="muted">
          {scored.length > 0
            ? 'The heavier a question, the more of the score it decides. A weight of 0 switches it off.'
            : 'Nothing is scored, so every pair that the rules allow scores 100%.'}
        </p>
      </div>
      <ul class="entries">
        {fields.map((field, index) => (
          <li key={keyOf(fields, index)} class={isOn(field) ? hueOf(scored.indexOf(field)) : 'off'}>
            <div role="group" aria-label={fieldName(field)}>
              <div class="entry-head">
                <span class="swatch" />
                <span class="two-lines">
                  <strong>{fieldName(field)}</strong>
                  <span class="muted small">{captionOf(field)}</span>
                </span>
                <RemoveButton
                  label={`Remove ${fieldName(field)}`}
                  onClick={() => onChange(fields.toSpliced(index, 1))}
                />
              </div>
              <FieldInputs value={field} onChange={(part) => onChange(fields.with(index, { ...field, ...part }))} />
            </div>
          </li>
        ))}
      </ul>
      <details>
        <summary>Add a question</summary>
        <AddField fields={fields} saved={saved} onAdd={(field) => onChange([...fields, field])} />
      </details>
    </section>
  );
}

/** Stays the same when another field is removed, so that what is open or focused stays so. */
function keyOf(fields: Field[], index: number): string {
  const name = fieldName(fields[index]);
  return `${fields.slice(0, index).filter((field) => fieldName(field) === name).length} ${name}`;
}
