import type { JSX } from 'preact';
import type { Inspection } from '../api/shapes.js';
import { Warnings } from '../ui/notice.js';
import { hueOf } from '../ui/share-bar.js';
import { noteText } from '../words/advice.js';
import { COMPARATOR_WORDS, columnsOf, fieldName } from '../words/model-words.js';

export function InferredModel({ inspection, files }: { inspection: Inspection; files: File[] }): JSX.Element {
  const { model, reasons, notes } = inspection;
  const leftOut = reasons.filter(({ used }) => !used);
  const remarks = notes.filter(({ level }) => level === 'info');
  const reasonFor = (column: string): string | undefined =>
    reasons.find((reason) => reason.used && reason.column === column)?.reason;

  return (
    <section class="card stack">
      <div>
        <h2>How the rows will be compared</h2>
        <p class="muted">You can change all of this later, and see the effect before you save.</p>
      </div>
      <Warnings notes={notes} />
      <ul class="reasons" aria-label="Compared">
        {model.fields?.map((field, index) => (
          <li key={index}>
            <strong>
              <span class={`swatch ${hueOf(index)}`} />
              {fieldName(field)}
            </strong>
            <span class="muted">{reasonFor(columnsOf(field.column)[0])}</span>
            <span class="badge plain">{COMPARATOR_WORDS[field.compare]}</span>
          </li>
        ))}
      </ul>
      {leftOut.length > 0 && (
        <div>
          <h3>Left out</h3>
          <ul class="reasons" aria-label="Left out">
            {leftOut.map(({ column, side, reason }, index) => (
              <li key={index}>
                <span>{column}</span>
                <span class="muted">{reason}</span>
                {side && <span class="muted small clipped">{files[side === 'left' ? 0 : 1]?.name}</span>}
              </li>
            ))}
          </ul>
        </div>
      )}
      {remarks.map((note) => (
        <p class="muted small" key={note.message}>
          {noteText(note)}
        </p>
      ))}
    </section>
  );
}
