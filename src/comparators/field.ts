import type { Side } from '../core/node-table.js';

interface FieldOver<Columns> {
  column: Columns;
  /** The other node's column, where it differs. */
  against?: Columns;
  /** Default 1. */
  weight?: number;
  /** The similarity, from 0 to 1, where a value is missing; the smaller if both are. Default 0. */
  ifBlank?: number | { column?: number; against?: number };
}

export interface CategoryField extends FieldOver<string> {
  compare: 'category';
  /** Compares the digits alone. `phone` also forgives a country code or trunk prefix that only one value has. */
  normalize?: 'digits' | 'phone';
}

export interface ListField extends FieldOver<string> {
  compare: 'list';
  separator?: string;
  /** Whose size divides the shared items. Default `union`. */
  over?: 'union' | 'column' | 'against';
}

export interface OneWay {
  /** The similarity is 1 where `column`'s value is at least, or at most, `against`'s. */
  prefer?: 'atLeast' | 'atMost';
}

export interface NumberField extends FieldOver<string>, OneWay {
  compare: 'number';
  /** The difference at which the similarity reaches 0. */
  scale?: number;
  /** Ordered words, valued 0, 1, 2… */
  levels?: string[];
  decimal?: '.' | ',';
  /** A number that stands for "unknown", such as -1, and counts as missing. `null` says that none does. */
  unknown?: number | null;
}

export interface DateField extends FieldOver<string>, OneWay {
  compare: 'date';
  /** In days. */
  scale?: number;
  order?: 'dmy' | 'mdy';
}

export interface GeoField extends FieldOver<[latitude: string, longitude: string]> {
  compare: 'geo';
  /** In km. */
  scale?: number;
}

export interface VectorField extends FieldOver<string> {
  compare: 'vector';
}

export interface TextField extends FieldOver<string | string[]> {
  compare: 'text';
  /** `words` compares whole words, which suits prose. Default `grams`, which forgive typing errors. */
  tokens?: 'grams' | 'words';
}

/** One node's number alone: 0 at `from`, 1 at `to`. */
export interface BoostField extends Pick<NumberField, 'column' | 'weight' | 'levels' | 'decimal'> {
  compare: 'boost';
  from: number;
  to: number;
  /** Whose number, in a bipartite group. In a symmetric one it is the mean of both nodes'. */
  side?: Side;
  against?: undefined;
  ifBlank?: number;
}

export type Field =
  | BoostField
  | CategoryField
  | ListField
  | NumberField
  | DateField
  | GeoField
  | VectorField
  | TextField;
