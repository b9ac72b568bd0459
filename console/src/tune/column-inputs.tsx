import type { JSX } from 'preact';
import type { Columns } from '../api/shapes.js';
import { Select } from '../ui/inputs.js';

export const asOptions = (names: readonly string[]): [string, string][] => names.map((name) => [name, name]);

export function wordOptions<Kind extends string>(words: Record<Kind, string>): [Kind, string][] {
  return Object.entries(words) as [Kind, string][];
}

export function guessPlace(names: readonly string[]): string[] {
  return [/lat/i, /lon|lng/i].map((pattern) => names.find((name) => pattern.test(name)) ?? names[0]);
}

interface Props {
  value: Columns;
  names: readonly string[];
  onChange: (value: Columns) => void;
}

/** One column, or the two of a place. */
export function ColumnInputs({ value, names, onChange }: Props): JSX.Element {
  const options = asOptions(names);
  if (typeof value === 'string') return <Select label="Column" value={value} options={options} onChange={onChange} />;
  return (
    <>
      {['Latitude', 'Longitude'].map((label, index) => (
        <Select
          key={label}
          label={label}
          value={value[index]}
          options={options}
          onChange={(name) => onChange(value.with(index, name))}
        />
      ))}
    </>
  );
}
