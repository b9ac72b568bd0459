import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Comparator, Field } from '../api/shapes.js';
import { NumberInput, PercentInput, Select } from '../ui/inputs.js';
import { columnsOf, quoted } from '../words/model-words.js';
import { MoreChoices } from './more-choices.js';
import { type Amount, type Questions, useQuestions } from './questions.js';
import { type Editing, LinesInput, SpellingInputs } from './value-inputs.js';

const SLIDER_STEP = 0.5;
const SLIDER_END = 10;

const SCALE_LABELS: Partial<Record<Comparator, string>> = {
  number: 'No longer alike at a difference of',
  date: 'No longer alike at (days apart)',
  geo: 'No longer alike at (km apart)',
};

const AMOUNTS: Partial<Record<Comparator, Amount>> = { number: 'number', boost: 'number', date: 'date' };

/** The first answer is what a field does without the key. */
type Choice = [key: keyof Field, label: string, answers: Record<string, string>];
/** The words for the two values that a field compares. */
type Operands = Record<'column' | 'against', string>;

const preference = ({ column, against }: Operands): Choice => [
  'prefer',
  'Full marks when',
  { '': 'the two are equal', atLeast: `${column} is at least ${against}`, atMost: `${column} is at most ${against}` },
];

const CHOICES: Partial<Record<Comparator, (operands: Operands) => Choice>> = {
  number: preference,
  date: preference,
  category: () => [
    'normalize',
    'Compare',
    { '': 'the whole answer', digits: 'its digits alone', phone: 'as telephone numbers' },
  ],
  text: () => [
    'tokens',
    'Compare',
    { grams: 'letters, which forgives typing errors', words: 'whole words, which suits long answers' },
  ],
  list: (operands) => ['over', 'Shared items, out of', { union: 'both lists', ...operands }],
};

function operandsOf({ column, against = column }: Field, { sides }: Questions): Operands {
  if (sides) return { column: `${quoted(column)} (${sides.left})`, against: `${quoted(against)} (${sides.right})` };
  return { column: `one’s ${quoted(column)}`, against: `the other’s ${quoted(against)}` };
}

export function FieldInputs(editing: Editing<Field>): JSX.Element {
  const { value: field, onChange } = editing;
  const operands = operandsOf(field, useQuestions());
  const amount = field.levels ? undefined : AMOUNTS[field.compare];
  const choice = CHOICES[field.compare]?.(operands);
  const scaleLabel =
    field.compare === 'number' && field.levels ? 'No longer alike at (steps apart)' : SCALE_LABELS[field.compare];
  return (
    <>
      <WeightInputs {...editing} />
      <div class="field-options form-row">
        {scaleLabel && (
          <NumberInput
            label={scaleLabel}
            value={field.scale}
            above={0}
            placeholder="automatic"
            onChange={(scale) => onChange({ scale })}
            onEmpty={() => onChange({ scale: undefined })}
          />
        )}
        {field.compare === 'boost' && <BoostInputs {...editing} />}
      </div>
      <div class="field-options">
        <MoreChoices>
          {choice && <ChoiceSelect {...editing} choice={choice} />}
          <BlankInputs {...editing} operands={operands} />
          {amount && (
            <SpellingInputs
              {...editing}
              as={amount}
              reads={[...columnsOf(field.column), ...columnsOf(field.against)]}
            />
          )}
          <LevelsInput {...editing} />
        </MoreChoices>
      </div>
    </>
  );
}

function WeightInputs({ value: { weight = 1 }, onChange }: Editing<Field>): JSX.Element {
  // The end of the slider must not move while it is dragged.
  const [end] = useState(Math.max(SLIDER_END, Math.ceil(weight) || 0));
  const shown = Math.min(end, Math.max(0, weight || 0));
  return (
    <div class="weight">
      <input
        type="range"
        aria-label="Weight"
        min={0}
        max={end}
        step={SLIDER_STEP}
        style={{ '--filled': shown / end }}
        value={shown}
        onInput={(event) => onChange({ weight: event.currentTarget.valueAsNumber })}
      />
      <NumberInput label="Exact weight" bare value={weight} min={0} onChange={(weight) => onChange({ weight })} />
    </div>
  );
}

function ChoiceSelect({
  value,
  choice: [key, label, answers],
  onChange,
}: Editing<Field> & { choice: Choice }): JSX.Element {
  const options = Object.entries(answers);
  const [[usual]] = options;
  return (
    <Select
      label={label}
      value={(value[key] as string | undefined) ?? usual}
      options={options}
      onChange={(answer) => onChange({ [key]: answer === usual ? undefined : answer })}
    />
  );
}

function BlankInputs({ value, operands, onChange }: Editing<Field> & { operands: Operands }): JSX.Element {
  const { ifBlank = 0, compare, against } = value;
  const { sides } = useQuestions();
  const marks = typeof ifBlank === 'number' ? { column: ifBlank, against: ifBlank } : ifBlank;
  const areTwo = typeof ifBlank === 'object' || (compare !== 'boost' && (sides ?? against) !== undefined);
  const input = (label: string, mark: number | undefined, set: (mark?: number) => void): JSX.Element => (
    <PercentInput key={label} label={label} value={mark} placeholder="0" onChange={set} onEmpty={set} />
  );
  if (!areTwo) {
    const mark = value.ifBlank as number | undefined;
    return input('Marks if an answer is blank (%)', mark, (ifBlank) => onChange({ ifBlank }));
  }
  const given = value.ifBlank === undefined ? {} : marks;
  return (
    <>
      {(['column', 'against'] as const).map((operand) =>
        input(`Marks if ${operands[operand]} is blank (%)`, given[operand], (mark) =>
          onChange({ ifBlank: { ...given, [operand]: mark } }),
        ),
      )}
    </>
  );
}

export function BoostInputs({ value, onChange }: Editing<Field>): JSX.Element {
  const { levels } = value;
  return (
    <>
      {(['from', 'to'] as const).map((end) => {
        const label = end === 'from' ? 'No bonus at' : 'The full bonus at';
        const fault = end === 'to' && value.from === value.to ? 'The two ends must differ.' : undefined;
        const set = (number: number): void => onChange({ [end]: number });
        if (!levels) return <NumberInput key={end} label={label} value={value[end]} fault={fault} onChange={set} />;
        const isChosen = Number.isFinite(value[end]);
        return (
          <Select
            key={end}
            label={label}
            value={isChosen ? String(value[end]) : ''}
            options={levels.map((level, step) => [String(step), level])}
            fault={isChosen ? fault : 'Choose an answer.'}
            onChange={(step) => set(step === '' ? NaN : Number(step))}
          />
        );
      })}
    </>
  );
}

export function LevelsInput({ value: { levels }, onChange }: Editing<Field>): JSX.Element | null {
  if (!levels) return null;
  const label = 'The answers from lowest to highest, one on each line';
  return <LinesInput label={label} value={levels} fewest={2} onChange={(levels) => onChange({ levels })} />;
}
