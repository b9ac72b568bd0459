import type { JSX } from 'preact';
import { NumberInput, Select } from '../ui/inputs.js';
import { quoted } from '../words/model-words.js';

type Capacity = number | string | undefined;

interface Props {
  label: string;
  numberLabel: string;
  value: Capacity;
  /** What holds without a value. Not given where the model has one, which would then hold. */
  byDefault?: string;
  columns: string[];
  min: number;
  max?: number;
  onChange: (value: Capacity) => void;
}

const COLUMN = 'column:';

/** One number for everybody, or the question in which each gave their own. */
export function CapacityInput({
  label,
  numberLabel,
  value,
  byDefault,
  columns,
  onChange,
  ...bounds
}: Props): JSX.Element {
  const offered = [...new Set(typeof value === 'string' ? [...columns, value] : columns)];
  const options: [string, string][] = [
    ['number', 'The same number for all'],
    ...offered.map((column): [string, string] => [COLUMN + column, `Their answer to ${quoted(column)}`]),
  ];
  return (
    <div class="stack tight">
      <Select
        label={label}
        value={typeof value === 'string' ? COLUMN + value : value === undefined ? 'default' : 'number'}
        options={byDefault ? [['default', byDefault], ...options] : options}
        onChange={(picked) =>
          onChange(picked === 'default' ? undefined : picked === 'number' ? 1 : picked.slice(COLUMN.length))
        }
      />
      {typeof value === 'string' && <p class="muted small">{quoted(value)}</p>}
      {typeof value === 'number' && (
        <NumberInput bare label={numberLabel} step={1} {...{ value, onChange, ...bounds }} />
      )}
    </div>
  );
}
