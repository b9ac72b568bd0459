import type { JSX } from 'preact';
import type { ColumnFacts, Columns } from '../api/shapes.js';
import { Select } from '../ui/inputs.js';
import { columnsOf } from '../words/model-words.js';
import { faultOfChoice, fitting, lacksNamesake, type Need, useQuestions } from './questions.js';

export function wordOptions<Kind extends string>(words: Record<Kind, string>): [Kind, string][] {
  return Object.entries(words) as [Kind, string][];
}

interface ColumnProps {
  label: string;
  value?: string;
  columns: ColumnFacts[];
  need?: Need;
  /** The words for choosing no column, where that will do. */
  none?: string;
  fault?: string;
  onChange: (name: string) => void;
}

/** Offers the columns that fit, and marks a choice that does not. */
export function ColumnSelect({ value = '', columns, need = 'any', none, fault, ...rest }: ColumnProps): JSX.Element {
  const options = fitting(columns, need).map(({ name }): [string, string] => [name, name]);
  return (
    <Select
      {...rest}
      value={value}
      options={none ? [['', none], ...options] : options}
      fault={fault ?? (none && value === '' ? undefined : faultOfChoice(columns, value, need))}
    />
  );
}

interface AgainstProps extends Pick<ColumnProps, 'value' | 'columns' | 'need'> {
  column?: Columns;
  onChange: (name: string | undefined) => void;
}

/** The partner's column that `column` is compared with. */
export function AgainstSelect({ column, onChange, ...rest }: AgainstProps): JSX.Element {
  const questions = useQuestions();
  return (
    <ColumnSelect
      {...rest}
      label={questions.sides ? `Compared with (${questions.sides.right})` : 'Compared with'}
      none={lacksNamesake(questions, column) ? undefined : 'the same question'}
      onChange={(name) => onChange(name || undefined)}
    />
  );
}

export function guessPlace(columns: ColumnFacts[]): string[] {
  const names = fitting(columns, 'coordinate').map(({ name }) => name);
  return [/lat/i, /lon|lng/i].map((pattern) => names.find((name) => pattern.test(name)) ?? '');
}

interface PlaceProps {
  value?: Columns;
  columns: ColumnFacts[];
  onChange: (value: string[]) => void;
}

export function PlaceInputs({ value, columns, onChange }: PlaceProps): JSX.Element {
  const names = columnsOf(value);
  return (
    <>
      {['Latitude', 'Longitude'].map((label, index) => (
        <ColumnSelect
          key={label}
          label={label}
          value={names[index]}
          columns={columns}
          need="coordinate"
          onChange={(name) => onChange(names.with(index, name))}
        />
      ))}
    </>
  );
}
