import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnFacts, Comparator, Field } from '../api/shapes.js';
import { Select } from '../ui/inputs.js';
import { COMPARATOR_WORDS, fieldName } from '../words/model-words.js';
import { SCALE_WORDS } from '../words/field-words.js';
import { AgainstSelect, ColumnSelect, guessPlace, PlaceInputs, wordOptions } from './column-inputs.js';
import { BoostInputs, LevelsInput } from './field-inputs.js';
import { factsOf, fitting, lacksNamesake, type Need, type Questions, useQuestions } from './questions.js';
import { SideSelect } from './value-inputs.js';

/** A `scale` is a `number` field whose levels the user puts in order. */
type Kind = Comparator | 'scale';

const KIND_WORDS: Record<Kind, string> = { ...COMPARATOR_WORDS, scale: SCALE_WORDS };
const NEEDS: Partial<Record<Kind, Need>> = {
  number: 'number',
  boost: 'number',
  date: 'date',
  vector: 'vector',
  scale: 'scale',
};

interface Choices extends Omit<Field, 'compare'> {
  kind: Kind;
  place?: string[];
}

interface Props {
  fields: Field[];
  /** The saved fields. One that is removed and added again gets its levels back from them. */
  saved: Field[];
  onAdd: (field: Field) => void;
}

export function AddField({ fields, saved, onAdd }: Props): JSX.Element {
  const questions = useQuestions();
  const [choices, setChoices] = useState<Choices>({ kind: 'category', column: '', from: NaN, to: NaN });
  const change = (part: Partial<Choices>): void => setChoices({ ...choices, ...part });
  const { kind } = choices;

  const [left, right] = [questions.left, questions.right].map((columns) =>
    kind === 'number' || kind === 'boost' ? columns.map((column) => withLevels(column, saved)) : columns,
  );
  const side = kind === 'boost' && questions.sides ? (choices.side ?? 'right') : undefined;
  const own = side === 'right' ? right : left;
  const need = NEEDS[kind] ?? 'any';
  const offered = fitting(own, need).map(({ name }) => name);
  const column =
    String(choices.column) || (offered.find((name) => !lacksNamesake(questions, name)) ?? offered.at(0) ?? '');
  const field = fieldOf({ ...choices, column, side }, { ...questions, left, right });
  const isThere = fields.some((other) => identityOf(other) === identityOf(field));

  function add(event: Event): void {
    event.preventDefault();
    if (!isThere) onAdd(field);
  }

  return (
    <form class="form-row" aria-label="Add a question" onSubmit={add}>
      <Select label="Look for" value={kind} options={wordOptions(KIND_WORDS)} onChange={(kind) => change({ kind })} />
      {side && <SideSelect value={field} onChange={change} />}
      {kind === 'geo' ? (
        <PlaceInputs value={field.column} columns={left} onChange={(place) => change({ place })} />
      ) : (
        <ColumnSelect
          label="Question"
          value={column}
          columns={own}
          need={need}
          onChange={(column) => change({ column, levels: undefined })}
        />
      )}
      {kind === 'boost' && <BoostInputs value={field} onChange={change} />}
      {kind !== 'boost' && kind !== 'geo' && (
        <AgainstSelect
          column={column}
          value={choices.against as string | undefined}
          columns={right}
          need={need}
          onChange={(against) => change({ against })}
        />
      )}
      <LevelsInput value={field} onChange={change} />
      <div class="row whole-row">
        <button class="button" aria-disabled={isThere}>
          Add this question
        </button>
        <span class="muted small" role="status">
          {isThere && 'It is in the list above.'}
        </span>
      </div>
    </form>
  );
}

const identityOf = (field: Field): string => JSON.stringify([field.compare, fieldName(field), field.side]);

/** Words whose order is known can be read as numbers. */
function withLevels(column: ColumnFacts, saved: Field[]): ColumnFacts {
  const given = saved.find((field) => field.levels && [field.column, field.against].includes(column.name));
  const levels = given?.levels ?? column.levels;
  return levels ? { ...column, levels, readable: undefined } : column;
}

function fieldOf({ kind, column, against, levels, place, from, to, side }: Choices, { left, right }: Questions): Field {
  if (kind === 'geo') return { compare: kind, column: place ?? guessPlace(left) };
  if (kind === 'boost') {
    const known = factsOf(side === 'right' ? right : left, column)?.levels;
    return { compare: kind, column, from, to, side, levels: known && (levels ?? known) };
  }
  if (kind !== 'number' && kind !== 'scale') return { compare: kind, column, against };

  const [own, other] = [factsOf(left, column), factsOf(right, against ?? column)];
  const known = own?.levels ?? (kind === 'scale' ? [] : undefined);
  const answers = known && distinct([...known, ...(own?.values ?? []), ...(other?.values ?? [])]);
  return { compare: 'number', column, against, levels: answers && (levels ?? answers) };
}

function distinct(answers: string[]): string[] {
  const { compare } = new Intl.Collator('en', { sensitivity: 'base' });
  return answers.filter((answer, index) => answers.findIndex((other) => compare(answer, other) === 0) === index);
}
