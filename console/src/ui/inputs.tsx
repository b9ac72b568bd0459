import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Icon } from './icon.js';
import { type Bounds, faultOfNumber, readTyped } from './typed-number.js';

const LONGEST_LIST = 1000;

interface Marks {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby'?: string;
  ref: (control: Pick<HTMLInputElement, 'setCustomValidity'> | null) => void;
}

interface LabelledProps {
  label: string;
  /** Keeps the label for screen readers alone. */
  bare?: boolean;
  /** What is wrong with the value. It shows at the control, and makes its form invalid. */
  fault?: string;
}

export function Labelled(props: LabelledProps & { children: (marks: Marks) => JSX.Element }): JSX.Element {
  const { label, bare, fault, children } = props;
  const id = useId();
  return (
    <div class="labelled">
      <label for={id} class={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {children({
        id,
        'aria-invalid': fault !== undefined,
        'aria-describedby': fault && `${id}-fault`,
        ref: (control) => control?.setCustomValidity(fault ?? ''),
      })}
      {fault && (
        <span id={`${id}-fault`} class="fault" aria-live="polite">
          {fault}
        </span>
      )}
    </div>
  );
}

interface SelectProps<Value extends string> extends LabelledProps {
  value: Value;
  options: [value: Value, words: string][];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ value, options, onChange, ...rest }: SelectProps<Value>): JSX.Element {
  const shown = options.some(([known]) => known === value) ? options : [[value, value || 'Choose…'], ...options];
  return (
    <Labelled {...rest}>
      {(marks) => (
        <select {...marks} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
          {shown.map(([option, words]) => (
            <option key={option} value={option}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface TypedProps<Value> extends Omit<LabelledProps, 'fault'> {
  value: Value;
  read: (text: string) => Value;
  write: (value: Value) => string;
  faultOf?: (text: string) => string | undefined;
  onChange: (value: Value) => void;
  /** Makes it a box of several lines. */
  rows?: number;
  placeholder?: string;
  inputMode?: 'decimal' | 'numeric';
  /** Makes it a calendar, whose text is such as 2030-01-31. */
  calendar?: boolean;
}

/** A box whose text stands for a value. The text stays as it was typed until the value is changed from elsewhere. */
export function TypedInput<Value>(props: TypedProps<Value>): JSX.Element {
  const { label, bare, value, read, write, faultOf, onChange, calendar, ...attributes } = props;
  const [typed, setTyped] = useState<string>();
  const text = typed !== undefined && write(read(typed)) === write(value) ? typed : write(value);
  function onInput({ currentTarget: box }: { currentTarget: { value: string } }): void {
    setTyped(box.value);
    onChange(read(box.value));
  }
  const shared = { ...attributes, value: text, onInput, autocomplete: 'off' };
  return (
    <Labelled label={label} bare={bare} fault={faultOf?.(text)}>
      {(marks) => {
        if (attributes.rows) return <textarea {...marks} {...shared} />;
        return calendar ? (
          <input {...marks} {...shared} type="date" max="9999-12-31" />
        ) : (
          <input {...marks} {...shared} />
        );
      }}
    </Labelled>
  );
}

export interface NumberProps extends LabelledProps, Bounds {
  value?: number;
  /** Hears of whatever is typed: NaN for what is no number, and numbers out of bounds too. */
  onChange: (value: number) => void;
  /** Without it, an empty box is a fault. */
  onEmpty?: () => void;
  placeholder?: string;
}

function writeNumber(value: number | undefined): string {
  if (value === undefined || Number.isNaN(value)) return '';
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
}

export function NumberInput(props: NumberProps): JSX.Element {
  const { label, bare, fault, value, placeholder, onChange, onEmpty, ...bounds } = props;
  return (
    <TypedInput<number | undefined>
      {...{ label, bare, value, placeholder }}
      // A phone's keys for numbers have no minus.
      inputMode={(bounds.min ?? bounds.above ?? -1) < 0 ? undefined : bounds.step === 1 ? 'numeric' : 'decimal'}
      read={(text) => (onEmpty && text.trim() === '' ? undefined : readTyped(text, bounds))}
      write={writeNumber}
      faultOf={(text) => (value === undefined ? undefined : faultOfNumber(value, bounds, text)) ?? fault}
      onChange={(typed) => (typed === undefined ? onEmpty!() : onChange(typed))}
    />
  );
}

/** For a value from 0 to 1. */
export function PercentInput({ value, onChange, ...rest }: NumberProps): JSX.Element {
  const tidy = (number: number): number => Number(number.toPrecision(12));
  const percent = value === undefined ? undefined : tidy(value * 100);
  return <NumberInput {...rest} value={percent} min={0} max={100} onChange={(typed) => onChange(tidy(typed / 100))} />;
}

export function ListLengthInput(props: NumberProps): JSX.Element {
  return <NumberInput {...props} min={1} max={LONGEST_LIST} step={1} />;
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
