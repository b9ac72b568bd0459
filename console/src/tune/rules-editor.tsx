import type { JSX } from 'preact';
import type { Rule } from '../api/shapes.js';
import { Icon } from '../ui/icon.js';
import { RemoveButton, Select } from '../ui/inputs.js';
import { RULE_WORDS } from '../words/model-words.js';
import { hasDirection, ruleSentence } from '../words/rule-words.js';
import { wordOptions } from './column-inputs.js';
import { useQuestions } from './questions.js';
import { RULE_INPUTS } from './rule-inputs.js';
import { isCombined, withKind } from './rule-kinds.js';

const NEW_RULE: Rule = { rule: 'same', column: '' };

interface ListProps {
  rules: Rule[];
  /** For the conditions of `any` or `none`, which are plain, at least one, and have no direction of their own. */
  inner?: boolean;
  onChange: (rules: Rule[]) => void;
}

export function RulesEditor(props: ListProps): JSX.Element {
  return (
    <section class="card stack">
      <div>
        <h2>Rules</h2>
        <p class="muted">A pair that breaks a rule is never listed, however well it scores.</p>
      </div>
      <RuleList {...props} />
    </section>
  );
}

function RuleList({ rules, inner, onChange }: ListProps): JSX.Element {
  const { sides } = useQuestions();
  const noun = inner ? 'Alternative' : 'Rule';
  return (
    <>
      {rules.length > 0 && (
        <ul class="entries">
          {rules.map((rule, index) => (
            <li key={index}>
              <div role="group" aria-label={`${noun} ${index + 1}`} class="stack tight">
                <div class="entry-head">
                  <p class={inner ? 'muted small' : 'sentence'}>
                    {inner ? `${noun} ${index + 1}` : ruleSentence(rule, sides)}
                  </p>
                  {(!inner || rules.length > 1) && (
                    <RemoveButton
                      label={`Remove ${noun.toLowerCase()} ${index + 1}`}
                      onClick={() => onChange(rules.toSpliced(index, 1))}
                    />
                  )}
                </div>
                <RuleEditor rule={rule} inner={inner} onChange={(edited) => onChange(rules.with(index, edited))} />
              </div>
            </li>
          ))}
        </ul>
      )}
      <button class="button" onClick={() => onChange([...rules, NEW_RULE])}>
        <Icon name="plus" />
        {inner ? 'Add an alternative' : 'Add a rule'}
      </button>
    </>
  );
}

function RuleEditor({
  rule,
  inner,
  onChange,
}: {
  rule: Rule;
  inner?: boolean;
  onChange: (rule: Rule) => void;
}): JSX.Element {
  const { left, sides } = useQuestions();
  const change = (part: Partial<Rule>): void => onChange({ ...rule, ...part });
  const Inputs = RULE_INPUTS[rule.rule];
  return (
    <div class="form-row">
      <Select
        label="Condition"
        value={rule.rule}
        options={wordOptions(RULE_WORDS).filter(([kind]) => !inner || !isCombined(kind))}
        onChange={(kind) => onChange(withKind(rule, kind, left))}
      />
      {Inputs && <Inputs value={rule} onChange={change} />}
      {rule.rules && (
        <div class="alternatives whole-row stack tight">
          <RuleList inner rules={rule.rules} onChange={(rules) => change({ rules })} />
        </div>
      )}
      {!inner && (hasDirection(rule, sides) || rule.mutual !== undefined) && (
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
