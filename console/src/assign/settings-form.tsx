import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AssignChoices, CapacityColumn, CurrentAssignment, Side } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { Failure } from '../ui/states.js';
import { hasTwoSides, sideName } from '../words/model-words.js';
import { counted } from '../words/numbers.js';
import { CapacityInput } from './capacity-input.js';
import type { OpenAssignment } from './open-assignment.js';

const MOST_LEFT_PARTNERS = 1000;
const GOALS = [
  ['total', 'Best overall', 'The scores add up to the most.'],
  ['fair', 'Fairest', 'The lowest score is as high as it can be.'],
  ['stable', 'Stable', 'No two would both rather have each other. It may place fewer.'],
] as const;

interface Props extends Pick<OpenAssignment, 'group' | 'isRunning' | 'start'> {
  current: CurrentAssignment | null;
  columns: Record<Side, CapacityColumn[]>;
}

/** Those of the last assignment. Before the first, the model's, and a question that asks how many one can take. */
function presetChoices({ group, current, columns }: Props): AssignChoices {
  if (current) return current.settings;
  const { leftMax, rightMax, rightMin, goal, odd, overrideRules } = group.model.assign ?? {};
  const asked = columns.right.filter(({ seemsMaximum }) => seemsMaximum);
  return {
    leftMax,
    rightMax: rightMax ?? (asked.length === 1 ? asked[0].name : undefined),
    rightMin,
    goal,
    odd,
    overrideRules,
  };
}

export function SettingsForm(props: Props): JSX.Element {
  const { group, current, isRunning, start } = props;
  const [edits, setEdits] = useState<AssignChoices>({});
  const { busy, error, run } = useAction();
  const choices = { ...presetChoices(props), ...edits };
  const edit = (more: AssignChoices): void => setEdits({ ...edits, ...more });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const keepCurrent = event.submitter?.getAttribute('name') === 'newcomers';
    if (!isRunning) run((signal) => start({ ...choices, keepCurrent }, signal));
  }

  return (
    <form class="card stack" aria-label="How to assign" onSubmit={submit}>
      <h2>How to assign</h2>
      {hasTwoSides(group) ? (
        <Capacities {...props} choices={choices} edit={edit} />
      ) : (
        <>
          <p class="muted">Everyone gets one partner.</p>
          <Tick checked={choices.odd === 'trio'} onChange={(on) => edit({ odd: on ? 'trio' : 'unplaced' })}>
            Someone who is left over joins a pair
          </Tick>
        </>
      )}
      <fieldset class="goals">
        <legend class="muted small">Goal</legend>
        {GOALS.map(([goal, name, meaning]) => (
          <label key={goal}>
            <input
              type="radio"
              name="goal"
              checked={goal === (choices.goal ?? 'total')}
              onChange={() => edit({ goal })}
            />
            <span class="two-lines">
              <strong>{name}</strong> <span class="muted small">{meaning}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {Boolean(current?.kept || presetChoices(props).overrideRules || group.model.assign?.keep) && (
        <Tick checked={choices.overrideRules ?? false} onChange={(overrideRules) => edit({ overrideRules })}>
          Kept pairs stand even if they break a rule
        </Tick>
      )}
      <Failure title="Assigning did not start" error={error} />
      <div class="assign-action">
        <button class="button primary" aria-disabled={busy || isRunning}>
          {current ? 'Assign again' : 'Assign'}
        </button>
        {current && (
          <p class="muted small">
            {current.kept > 0
              ? `Any pair may change, but for ${counted(current.kept, 'kept pair')}.`
              : 'Any pair may change.'}
          </p>
        )}
      </div>
      {current && (
        <div class="assign-action">
          <button class="button" name="newcomers" aria-disabled={busy || isRunning}>
            Place only the newcomers
          </button>
          <p class="muted small">
            Today’s pairs stay, if they are still allowed. Whoever lacks a partner gets one, where there is room.
          </p>
        </div>
      )}
    </form>
  );
}

function Capacities(props: Props & { choices: AssignChoices; edit: (more: AssignChoices) => void }): JSX.Element {
  const { group, columns, choices, edit } = props;
  const [left, right] = [sideName(group, 'left'), sideName(group, 'right')];
  const inputs = [
    { name: 'leftMax', label: `${left}: partners for each`, byDefault: 'One', min: 1, max: MOST_LEFT_PARTNERS },
    { name: 'rightMax', label: `${right}: the most that each takes`, byDefault: 'An even share', min: 1 },
    { name: 'rightMin', label: `${right}: the fewest that each should get`, byDefault: 'No minimum', min: 0 },
  ] as const;
  return (
    <>
      {inputs.map(({ name, byDefault, ...input }) => (
        <CapacityInput
          key={name}
          {...input}
          numberLabel={`${input.label}, as a number`}
          byDefault={group.model.assign?.[name] === undefined ? byDefault : undefined}
          columns={columns[name === 'leftMax' ? 'left' : 'right'].map((column) => column.name)}
          value={choices[name]}
          onChange={(value) => edit({ [name]: value })}
        />
      ))}
    </>
  );
}

function Tick(props: { checked: boolean; onChange: (checked: boolean) => void; children: string }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}
