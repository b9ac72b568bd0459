// The controls that fields, rules and derived columns share.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Field, Side } from '../api/shapes.js';
import { Select, TypedInput } from '../ui/inputs.js';
import { type Amount, useQuestions } from './questions.js';

export interface Editing<Entry> {
  value: Entry;
  /** Takes only the keys that change, so that an entry keeps those that have no control. */
  onChange: (part: Partial<Entry>) => void;
}

type Spelling = Pick<Field, 'order' | 'decimal'>;

const SPELLINGS = {
  order: { of: 'date', label: 'Dates such as 01/02 start with', answers: { dmy: 'the day', mdy: 'the month' } },
  decimal: {
    of: 'number',
    label: 'Decimals follow',
    answers: { '.': 'a point: 1,234 is over 1000', ',': 'a comma: 1,234 is under 2' },
  },
};

interface SpellingProps extends Editing<Spelling> {
  /** The columns that the entry reads. */
  reads: unknown[];
  /** What it takes them for. */
  as: Amount;
}

/** How dates or numbers are written. The control is marked where they read in two ways. */
export function SpellingInputs({ value, reads, as, onChange }: SpellingProps): JSX.Element {
  const { ambiguity } = useQuestions();
  const asked = ambiguity && reads.includes(ambiguity.column) ? ambiguity.key : undefined;
  const keys = (['order', 'decimal'] as const).filter(
    (key) => value[key] !== undefined || key === asked || as === 'amount' || as === SPELLINGS[key].of,
  );
  return (
    <>
      {keys.map((key) => (
        <Select
          key={key}
          label={SPELLINGS[key].label}
          value={value[key] ?? ''}
          options={[['', key === asked ? 'Choose…' : 'automatic'], ...Object.entries(SPELLINGS[key].answers)]}
          fault={key === asked && !value[key] ? 'The answers can be read in two ways. Say which.' : undefined}
          onChange={(answer) => onChange({ [key]: answer || undefined })}
        />
      ))}
    </>
  );
}

interface LinesProps {
  label: string;
  value: string[];
  fewest: 1 | 2;
  onChange: (lines: string[]) => void;
}

export function LinesInput({ fewest, ...rest }: LinesProps): JSX.Element {
  const { value } = rest;
  function faultOf(): string | undefined {
    if (value.length < fewest) return `Type at least ${fewest === 1 ? 'one answer' : 'two answers'}.`;
    const twice = value.find((line, index) => value.indexOf(line) < index);
    return twice && `“${twice}” is there twice.`;
  }
  return (
    <TypedInput<string[]>
      {...rest}
      rows={Math.min(8, Math.max(3, value.length))}
      read={(text) => text.split('\n').flatMap((line) => line.trim() || [])}
      write={(lines) => lines.join('\n')}
      faultOf={faultOf}
    />
  );
}

interface AnswersProps {
  /** Those that were given to the question. */
  known: string[];
  value: string[];
  onChange: (answers: string[]) => void;
}

export function AnswerBoxes({ known, value, onChange }: AnswersProps): JSX.Element {
  // An answer that nobody gave keeps its box when it is unticked.
  const [first] = useState(value);
  const answers = [...new Set([...known, ...first, ...value])];
  return (
    <fieldset class="answer-boxes whole-row">
      <legend class="muted small">The answers</legend>
      {answers.map((answer) => (
        <label key={answer} class="check">
          <input
            type="checkbox"
            checked={value.includes(answer)}
            aria-invalid={value.length === 0}
            onChange={() =>
              onChange(value.includes(answer) ? value.filter((other) => other !== answer) : [...value, answer])
            }
          />
          {answer}
        </label>
      ))}
      {value.length === 0 && (
        <span class="fault small" role="status">
          Tick at least one answer.
        </span>
      )}
    </fieldset>
  );
}

/** Nothing, in a group with one side. `none` words the choice of no side, where that will do. */
export function SideSelect({
  value,
  none,
  fault,
  onChange,
}: Editing<{ side?: Side }> & { none?: string; fault?: string }): JSX.Element | null {
  const { sides } = useQuestions();
  if (!sides) return null;
  const options: [Side | '', string][] = [
    ['left', sides.left],
    ['right', sides.right],
  ];
  return (
    <Select<Side | ''>
      label="Whose answer"
      fault={fault}
      value={value.side ?? ''}
      options={none ? [['', none], ...options] : options}
      onChange={(side) => onChange({ side: side || undefined })}
    />
  );
}
