import type { JSX } from 'preact';
import type { Rule, RuleKind, Side } from '../api/shapes.js';
import { Icon } from '../ui/icon.js';
import { NumberInput, RemoveButton, Select } from '../ui/inputs.js';
import { RULE_WORDS } from '../words/model-words.js';
import { asOptions, ColumnInputs, guessPlace, wordOptions } from './column-inputs.js';

const FIRST_KM = 50;

interface Props {
  rules: Rule[];
  columns: Record<Side, readonly string[]>;
  onChange: (rules: Rule[]) => void;
}

export function RulesEditor({ rules, columns, onChange }: Props): JSX.Element {
  const shared = columns.left.filter((name) => columns.right.includes(name));
  const names = [...new Set([...shared, ...columns.left, ...columns.right])];
  return (
    <section class="card stack">
      <div>
        <h2>Rules</h2>
        <p class="muted">A pair that breaks a rule is never listed, however well it scores.</p>
      </div>
      {rules.length > 0 && (
        <ul class="entries">
          {rules.map((rule, index) => (
            <li key={index} role="group" aria-label={`Rule ${index + 1}`} class="rule">
              <RuleInputs rule={rule} names={names} onChange={(edited) => onChange(rules.with(index, edited))} />
              <RemoveButton label={`Remove rule ${index + 1}`} onClick={() => onChange(rules.toSpliced(index, 1))} />
            </li>
          ))}
        </ul>
      )}
      <button
        class="button"
        disabled={names.length === 0}
        onClick={() => onChange([...rules, firstRule('same', names)])}
      >
        <Icon name="plus" />
        Add a rule
      </button>
    </section>
  );
}

function firstRule(rule: RuleKind, names: readonly string[], column = names[0]): Rule {
  if (rule === 'near') return { rule, column: guessPlace(names), km: FIRST_KM };
  const other = names.find((name) => name !== column) ?? column;
  if (rule === 'among') return { rule, column, wanted: other };
  return rule === 'between' ? { rule, column, min: other } : { rule, column };
}

function RuleInputs({
  rule,
  names,
  onChange,
}: {
  rule: Rule;
  names: readonly string[];
  onChange: (rule: Rule) => void;
}): JSX.Element {
  const change = (part: Partial<Rule>): void => onChange({ ...rule, ...part });
  const options = asOptions(names);
  const { km, column = '' } = rule;
  const isWish = rule.rule === 'among' || rule.rule === 'between' || typeof km === 'string';
  return (
    <div class="form-row">
      <ColumnInputs value={column} names={names} onChange={(column) => change({ column })} />
      <Select
        label="Condition"
        value={rule.rule}
        options={wordOptions(RULE_WORDS)}
        onChange={(kind) => onChange(firstRule(kind, names, typeof column === 'string' ? column : undefined))}
      />
      {rule.wanted !== undefined && (
        <Select
          label="What they want is in"
          value={rule.wanted}
          options={options}
          onChange={(wanted) => change({ wanted })}
        />
      )}
      {rule.rule === 'between' &&
        (['min', 'max'] as const).map((end) => (
          <Select
            key={end}
            label={end === 'min' ? 'At least their' : 'At most their'}
            value={String(rule[end] ?? '')}
            options={[['', 'no limit'], ...options]}
            onChange={(name) => change({ [end]: name || undefined })}
          />
        ))}
      {km !== undefined && (
        <Select
          label="Within"
          value={typeof km === 'string' ? km : ''}
          options={[['', 'a fixed distance'], ...options]}
          onChange={(name) => change({ km: name || FIRST_KM })}
        />
      )}
      {typeof km === 'number' && (
        <NumberInput label="Distance in km" value={km} min={0} onChange={(km) => change({ km })} />
      )}
      {isWish && (
        <label class="check">
          <input
            type="checkbox"
            checked={rule.mutual ?? true}
            onChange={(event) => change({ mutual: event.currentTarget.checked })}
          />
          Each must accept the other
        </label>
      )}
    </div>
  );
}
