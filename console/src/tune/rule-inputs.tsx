// The controls of each kind of plain rule.
import type { JSX } from 'preact';
import type { Rule, RuleKind } from '../api/shapes.js';
import { NumberInput, Select, TypedInput } from '../ui/inputs.js';
import { AgainstSelect, ColumnSelect, PlaceInputs } from './column-inputs.js';
import { MoreChoices } from './more-choices.js';
import { amountOf, factsOf, type Need, onEitherSide, type Questions, useQuestions } from './questions.js';
import { FIRST_KM } from './rule-kinds.js';
import { AnswerBoxes, type Editing, LinesInput, SideSelect, SpellingInputs } from './value-inputs.js';

type Props = Editing<Rule>;
type Limit = Rule['min'];

const ENDS = ['min', 'max'] as const;
const LIMIT_ADVICE = {
  number: 'Type a number.',
  date: 'Type a date, such as 2030-01-31.',
  amount: 'Type a number or a date.',
};

export const RULE_INPUTS: Partial<Record<RuleKind, (props: Props) => JSX.Element>> = {
  same: ComparedInputs,
  different: ComparedInputs,
  shares: ComparedInputs,
  near: NearInputs,
  among: WantedInputs,
  covers: WantedInputs,
  between: BetweenInputs,
  is: IsInputs,
};

function QuestionSelect({ value: { column, side }, need, onChange }: Props & { need?: Need }): JSX.Element {
  const questions = useQuestions();
  const columns = side ? questions[side] : onEitherSide(questions);
  return (
    <ColumnSelect
      label="Question"
      value={String(column)}
      columns={columns}
      need={need}
      onChange={(column) => onChange({ column })}
    />
  );
}

function ComparedInputs({ value: { column, against }, onChange }: Props): JSX.Element {
  const { left, right } = useQuestions();
  return (
    <>
      <ColumnSelect
        label="Question"
        value={String(column)}
        columns={left}
        onChange={(column) => onChange({ column })}
      />
      <AgainstSelect column={column} value={against} columns={right} onChange={(against) => onChange({ against })} />
    </>
  );
}

function NearInputs({ value: { column, km }, onChange }: Props): JSX.Element {
  const columns = onEitherSide(useQuestions());
  return (
    <>
      <PlaceInputs value={column} columns={columns} onChange={(column) => onChange({ column })} />
      <ColumnSelect
        label="Within"
        value={typeof km === 'string' ? km : ''}
        columns={columns}
        need="number"
        none="a fixed distance"
        onChange={(name) => onChange({ km: name || FIRST_KM })}
      />
      {typeof km === 'number' && (
        <NumberInput label="Distance in km" value={km} min={0} onChange={(km) => onChange({ km })} />
      )}
    </>
  );
}

function WantedInputs(props: Props): JSX.Element {
  return (
    <>
      <QuestionSelect {...props} />
      <ColumnSelect
        label="What they want is in"
        value={props.value.wanted}
        columns={onEitherSide(useQuestions())}
        onChange={(wanted) => props.onChange({ wanted })}
      />
    </>
  );
}

function BetweenInputs(props: Props): JSX.Element {
  const { value: rule, onChange } = props;
  const columns = onEitherSide(useQuestions());
  return (
    <>
      <QuestionSelect {...props} need="amount" />
      {ENDS.map((end) => (
        <ColumnSelect
          key={end}
          label={end === 'min' ? 'At least their' : 'At most their'}
          value={rule[end] as string | undefined}
          columns={columns}
          need={amountOf(columns, rule.column)}
          none="no limit"
          fault={(rule.min ?? rule.max) === undefined ? 'Choose a question for one end, or both.' : undefined}
          onChange={(name) => onChange({ [end]: name || undefined })}
        />
      ))}
      <MoreChoices>
        <SpellingInputs {...props} as={amountOf(columns, rule.column)} reads={[rule.column, rule.min, rule.max]} />
      </MoreChoices>
    </>
  );
}

function IsInputs(props: Props): JSX.Element {
  const { value: rule, onChange } = props;
  return (
    <>
      <SideSelect {...props} none="the other person’s" fault={faultOfSide(rule, useQuestions())} />
      <QuestionSelect {...props} need={rule.values ? 'any' : 'amount'} />
      <Select
        label="The answer must be"
        value={rule.values ? 'values' : 'limits'}
        options={[
          ['values', 'one of a list'],
          ['limits', 'within limits'],
        ]}
        onChange={(way) => onChange({ values: way === 'values' ? [] : undefined, min: undefined, max: undefined })}
      />
      {rule.values ? <AnswersInput {...props} /> : <LimitInputs {...props} />}
    </>
  );
}

/** A missing answer fails the rule, so to ask it of a side that was never asked would empty every list. */
function faultOfSide({ column, side }: Rule, questions: Questions): string | undefined {
  const asked = (['left', 'right'] as const).filter((one) => factsOf(questions[one], column));
  if (asked.length !== 1 || asked[0] === side || !questions.sides) return undefined;
  return `This was asked of ${questions.sides[asked[0]]} alone. Choose them.`;
}

/** Tick boxes, where the question has few answers. */
function AnswersInput({ value: { column, side, values = [] }, onChange }: Props): JSX.Element | null {
  const questions = useQuestions();
  if (column === '') return null;
  const sides = side ? [questions[side]] : [questions.left, questions.right];
  const known = sides.flatMap((columns) => factsOf(columns, column) ?? []).map((facts) => facts.values ?? []);
  const shared = { value: values.map(String), onChange: (values: string[]) => onChange({ values }) };
  if (known.length > 0 && known.every(({ length }) => length > 0)) {
    return <AnswerBoxes key={column} known={known.flat()} {...shared} />;
  }
  return <LinesInput label="The answers, one on each line" fewest={1} {...shared} />;
}

function LimitInputs(props: Props): JSX.Element {
  const { value: rule, onChange } = props;
  const amount = amountOf(onEitherSide(useQuestions()), rule.column);
  return (
    <>
      {ENDS.map((end) => (
        <TypedInput<Limit>
          key={end}
          label={end === 'min' ? 'At least' : 'At most'}
          value={rule[end]}
          placeholder="no limit"
          calendar={amount === 'date' && isForCalendar(rule[end])}
          read={readLimit}
          write={(limit) => String(limit ?? '')}
          faultOf={(text) => (/^\s*$|\p{Nd}/u.test(text) ? faultOfLimits(rule) : LIMIT_ADVICE[amount])}
          onChange={(limit) => onChange({ [end]: limit })}
        />
      ))}
      <MoreChoices>
        <SpellingInputs {...props} as={amount} reads={[rule.column]} />
      </MoreChoices>
    </>
  );
}

/** A model may hold a date in another spelling, which a calendar would show as empty. */
const isForCalendar = (limit: Limit): boolean => limit === undefined || /^\d{4,}-\d\d-\d\d$/.test(String(limit));

/** Anything but a plain number stays text, which the server reads as it reads the column: a date, or 1.234. */
function readLimit(typed: string): Limit {
  const text = typed.trim();
  return /^-?\d+(?:\.\d{1,2})?$/.test(text) ? Number(text) : text || undefined;
}

function faultOfLimits({ min, max }: Rule): string | undefined {
  if ((min ?? max) === undefined) return 'Type a limit for one end, or both.';
  const isBackwards = typeof min === 'number' && typeof max === 'number' && min > max;
  return isBackwards ? 'The lower limit is above the upper one.' : undefined;
}
