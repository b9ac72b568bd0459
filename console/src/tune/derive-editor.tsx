import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from '../api/shapes.js';
import { Labelled, RemoveButton, Select } from '../ui/inputs.js';
import { quoted } from '../words/model-words.js';
import { ColumnSelect, wordOptions } from './column-inputs.js';
import { MoreChoices } from './more-choices.js';
import { factsOf, fitting, onEitherSide, useQuestions } from './questions.js';
import { type Editing, SpellingInputs } from './value-inputs.js';

type Derivation = NonNullable<Model['derive']>[string];

const UNIT_WORDS = { yearsSince: 'Whole years since', daysSince: 'Days since' };
/** A model finds a column whatever its capitals, spaces and punctuation. */
const NAMES = new Intl.Collator('en', { sensitivity: 'accent', ignorePunctuation: true });

/** Nothing, where no question holds dates. */
export function DeriveEditor({ value: model, onChange }: Editing<Model>): JSX.Element | null {
  const { derive = {}, today } = model;
  const used = columnsUsed(model);
  const entries = Object.entries(derive);
  const dates = fitting(onEitherSide(useQuestions()), 'date');
  if (entries.length + dates.length === 0) return null;

  function remove(index: number): void {
    onChange({ derive: entries.length > 1 ? Object.fromEntries(entries.toSpliced(index, 1)) : undefined });
  }

  return (
    <section class="card stack">
      <div>
        <h2>Ages from dates</h2>
        <p class="muted">A date can give a number, such as an age, for use above like any other answer.</p>
      </div>
      {entries.length > 0 && (
        <ul class="entries">
          {entries.map(([name, how], index) => {
            const [unit, source] =
              'yearsSince' in how ? (['yearsSince', how.yearsSince] as const) : (['daysSince', how.daysSince] as const);
            return (
              <li key={name}>
                <div class="entry-head">
                  <span class="two-lines">
                    <strong>{name}</strong>
                    <span class="muted small">{`${UNIT_WORDS[unit]} ${quoted(source)}`}</span>
                  </span>
                  {used.has(name) ? (
                    <span class="badge plain">In use above</span>
                  ) : (
                    <RemoveButton label={`Stop counting ${name}`} onClick={() => remove(index)} />
                  )}
                </div>
                <MoreChoices>
                  <SpellingInputs
                    value={how}
                    as="date"
                    reads={[source]}
                    onChange={({ order }) => onChange({ derive: { ...derive, [name]: { ...how, order } } })}
                  />
                </MoreChoices>
              </li>
            );
          })}
        </ul>
      )}
      {entries.length > 0 && (
        <div class="form-row">
          <Labelled label="Count up to this day (empty for today)">
            {(marks) => (
              <input
                {...marks}
                type="date"
                max="9999-12-31"
                value={today ?? ''}
                onInput={(event) => onChange({ today: event.currentTarget.value || undefined })}
              />
            )}
          </Labelled>
        </div>
      )}
      <details>
        <summary>Count from a date</summary>
        <AddDerived
          taken={Object.keys(derive)}
          onAdd={(name, how) => onChange({ derive: { ...derive, [name]: how } })}
        />
      </details>
    </section>
  );
}

function columnsUsed({ fields = [], rules = [] }: Model): Set<unknown> {
  const plain = rules.flatMap((rule) => rule.rules ?? rule);
  return new Set([
    ...fields.flatMap(({ column, against }) => [column, against].flat()),
    ...plain.flatMap(({ column, against, wanted, min, max, km }) => [column, against, wanted, min, max, km].flat()),
  ]);
}

function AddDerived({
  taken,
  onAdd,
}: {
  taken: string[];
  onAdd: (name: string, how: Derivation) => void;
}): JSX.Element {
  const questions = useQuestions();
  const columns = onEitherSide(questions);
  const [unit, setUnit] = useState<keyof typeof UNIT_WORDS>('yearsSince');
  const [source, setSource] = useState(fitting(columns, 'date').at(0)?.name ?? '');
  const [name, setName] = useState('');
  const [added, setAdded] = useState(0);
  // It would hide a question of its name. One on the other side is just what it may be compared with.
  const sides = [questions.left, questions.right].filter((side) => factsOf(side, source));
  const names = [...taken, ...sides.flat().map((column) => column.name)];
  const isTaken = names.some((other) => NAMES.compare(other, name) === 0);

  function add(event: Event): void {
    event.preventDefault();
    onAdd(name.trim(), { [unit]: source } as Derivation);
    setName('');
    setAdded(added + 1);
  }

  return (
    <form class="form-row" aria-label="Count from a date" onSubmit={add}>
      <Select label="Count" value={unit} options={wordOptions(UNIT_WORDS)} onChange={setUnit} />
      <ColumnSelect label="Date" value={source} columns={columns} need="date" onChange={setSource} />
      <Labelled label="Call it" fault={isTaken ? 'A question has this name. Choose another.' : undefined}>
        {(marks) => (
          <input
            {...marks}
            // A box that was emptied for the next name must not show as wrong.
            key={added}
            required
            pattern=".*\S.*"
            placeholder="Age"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        )}
      </Labelled>
      <div class="whole-row">
        <button class="button">Add this number</button>
      </div>
    </form>
  );
}
