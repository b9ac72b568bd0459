import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon.js';

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: [value: Value, words: string][];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ label, value, options, onChange }: SelectProps<Value>): JSX.Element {
  const shown = options.some(([known]) => known === value) ? options : [[value, value], ...options];
  return (
    <label class="labelled">
      {label}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {shown.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  /** Keeps the label for screen readers alone. */
  bare?: boolean;
  value?: number;
  min: number;
  max?: number;
  step?: 1 | 'any';
  onChange: (value: number) => void;
}

/** Reports valid numbers only, and leaves what is half typed alone until the focus moves on. */
export function NumberInput({ label, bare, value, min, max, step = 'any', onChange }: NumberProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="labelled">
      <span class={bare ? 'unseen' : undefined}>{label}</span>
      <input
        type="number"
        required={value !== undefined}
        placeholder="automatic"
        min={min}
        max={max}
        step={step}
        value={typed ?? (value === undefined ? '' : Number(value.toPrecision(6)))}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget: input }) => {
          setTyped(input.value);
          if (input.value !== '' && input.validity.valid) onChange(input.valueAsNumber);
        }}
      />
    </label>
  );
}

export function SearchInput(props: JSX.IntrinsicElements['input'] & { 'aria-label': string }): JSX.Element {
  return (
    <span class="search">
      <Icon name="search" />
      <input autocomplete="off" spellcheck={false} {...props} />
    </span>
  );
}

export function RemoveButton({ label, onClick }: { label: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="button quiet square" aria-label={label} title={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}
