import type { JSX } from 'preact';
import type { Field, Side } from '../api/shapes.js';
import type { ColumnPair, Corrections, Review } from '../api/upload-api.js';
import { RemoveButton } from '../ui/inputs.js';
import { ServerText } from '../ui/server-text.js';
import { hueOf } from '../ui/share-bar.js';
import { lookedFor } from '../words/field-words.js';
import { columnsOf, fieldName } from '../words/model-words.js';
import { ruleSentences } from '../words/rule-words.js';
import { PairQuestions } from './pair-questions.js';

interface Props {
  review: Review;
  /** Absent if there is one side. */
  sideNames?: Record<Side, string>;
  corrections?: Corrections;
  onCorrect: (corrections: Corrections) => void;
}

const pairOf = ({ column, against = column }: Pick<Field, 'column' | 'against'>): ColumnPair => ({
  column: columnsOf(column)[0],
  against: columnsOf(against)[0],
});
const isSame = (a: ColumnPair, b: ColumnPair): boolean => a.column === b.column && a.against === b.against;
const nameOf = ({ column, against }: ColumnPair): string => (column === against ? column : `${column} ↔ ${against}`);

/** Which questions are compared and which are left out, each with its reason and a way to say otherwise. */
export function Questions({ review, sideNames, corrections, onCorrect }: Props): JSX.Element {
  const { model, fields, reasons } = review;
  const { paired = [], unpaired = [] } = corrections ?? {};
  const isEditable = model.fields !== undefined;
  const leftOut = reasons.filter(({ used }) => !used);
  const rules = ruleSentences(model, sideNames);

  function setCompared(pair: ColumnPair, isCompared: boolean): void {
    const others = (pairs: ColumnPair[]): ColumnPair[] => pairs.filter((other) => !isSame(other, pair));
    onCorrect({
      paired: isCompared ? [...others(paired), pair] : others(paired),
      unpaired: isCompared ? others(unpaired) : [...others(unpaired), pair],
    });
  }

  return (
    <section class="card stack">
      <div>
        <h2>What is compared</h2>
        <p class="muted">The more alike two answers are, the higher the score. You can change all of this later.</p>
      </div>
      <ul class="reasons" aria-label="Compared">
        {fields.map((field, index) => (
          <li key={index}>
            <span class="two-lines">
              <strong>
                <span class={`swatch ${hueOf(index)}`} />
                {fieldName(field)}
              </strong>
              <span class="muted small">
                <ServerText>
                  {reasonWords(
                    reasons.find((reason) => reason.used && isSame(pairOf(reason), pairOf(field)))?.reason ?? '',
                  )}
                </ServerText>
              </span>
            </span>
            <span class="badge plain">{lookedFor(field)}</span>
            {isEditable && (
              <RemoveButton label={`Leave out ${fieldName(field)}`} onClick={() => setCompared(pairOf(field), false)} />
            )}
          </li>
        ))}
      </ul>
      {isEditable && <PairQuestions review={review} sideNames={sideNames} onPair={(pair) => setCompared(pair, true)} />}
      {rules.length > 0 && (
        <div>
          <h3>Rules that every pair must meet</h3>
          <ul class="reasons" aria-label="Rules">
            {rules.map((sentence, index) => (
              <li key={index}>{sentence}</li>
            ))}
          </ul>
        </div>
      )}
      {leftOut.length > 0 && (
        <div>
          <h3>Left out</h3>
          <ul class="reasons" aria-label="Left out">
            {leftOut.map((column, index) => (
              <li key={index}>
                <span class="two-lines">
                  <span>{nameOf(pairOf(column))}</span>
                  <span class="muted small">
                    <ServerText>{reasonWords(column.reason)}</ServerText>
                  </span>
                </span>
                {column.side && <span class="muted small clipped">{sideNames?.[column.side]}</span>}
                {isEditable && !column.side && (
                  <button
                    class="button quiet"
                    aria-label={`Compare ${nameOf(pairOf(column))}`}
                    onClick={() => setCompared(pairOf(column), true)}
                  >
                    Compare
                  </button>
                )}
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}

function reasonWords(reason: string): string {
  if (reason.startsWith('no partner among')) return 'the other side has no question like it';
  if (reason !== 'sensitive') return reason;
  return 'sensitive, so off until you choose it: to put people together for being alike in this may be unfair or unlawful';
}
