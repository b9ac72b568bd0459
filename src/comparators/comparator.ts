import type * as Zod from 'zod';
import type { Cell } from '../core/cell.js';
import type { Side } from '../core/node-table.js';
import type { NamedTally, Tally } from '../values/tally.js';
import type { Codes, Points, Reading, Sets, Values } from './encoded.js';
import type { Formula } from './formula.js';

/** What some columns hold on one side, for fitting. */
export interface Sample {
  readonly side: Side;
  readonly names: readonly string[];
  readonly size: number;
  /** The filled cells of the first column. */
  tally(): Tally;
  /** The cells of the n-th node, with `''` for a blank. */
  cells(node: number): Cell[];
}

/** 0 stands for a field's `column`, 1 for its `against`. */
export type Operand = 0 | 1;

/** The values of the nodes whose lists are made, and of their partners. */
export interface Operands<V extends Values = Values> {
  readonly mine: V;
  readonly theirs: V;
  readonly mineIsColumn: boolean;
}

/** Adds `weight × similarity(owner, partners[i])` to `sums[i]`, for the first `count` partners. */
export type AddSimilarities = (
  owner: number,
  partners: Int32Array,
  count: number,
  weight: number,
  sums: Float64Array,
) => void;

/** A position in units of the field's scale, or NaN where the value is missing. */
export interface Axis {
  mine: (row: number) => number;
  theirs: (row: number) => number;
}

/** A formula that the kernel can compute for 16 nodes at once, and that is never below the true similarity. */
export type Bound =
  /** 1 for equal codes. */
  | { kind: 'equal'; mine: Codes; theirs: Codes }
  /** 1 minus the largest difference along any axis. */
  | { kind: 'near'; axes: Axis[] }
  /** 1 minus how far the partner lies below the owner. */
  | { kind: 'atLeast'; axis: Axis }
  /** The owner's own number, whoever the partner is. */
  | { kind: 'own'; similarity: (owner: number) => number }
  /** Shared items, divided by the size of a set. */
  | { kind: 'overlap'; mine: Sets; theirs: Sets; over: 'union' | 'mine' | 'theirs' }
  /** The dot product of sets whose weights are positive, and have unit length. */
  | { kind: 'sparse'; mine: Sets; theirs: Sets }
  /** The dot product of points of unit length. */
  | { kind: 'dense'; mine: Points; theirs: Points };

/** The bound of a number from 0 to 1 that depends on the partner alone: a boost, an allowance or a price. */
export function partnerBound(similarity: (partner: number) => number): Bound {
  return { kind: 'atLeast', axis: { mine: () => 1, theirs: similarity } };
}

export interface Comparator<Given, Fitted, V extends Values> {
  /** The schema of its keys, `column` and `against` among them. Zod is passed in so that threads need not load it. */
  options(z: typeof Zod): Zod.ZodRawShape;
  /** What is wrong with keys that are each valid, as words that follow the field's place in a model. */
  faultOf?(field: Given): string | undefined;
  /** Settles what the field leaves open. The samples are one object where both operands are one column. */
  fit(field: Given, samples: readonly [Sample, Sample]): Fitted;
  /** The fitted choices that the user may want to edit, as options. */
  settled(fitted: Fitted): Partial<Given>;
  reading(fitted: Fitted, operand: Operand): Reading & { shape: V['shape'] };
  /** Set where its fit holds parts of the nodes' values, so that an erasure needs a new one. */
  readonly quotesValues?: true;
  /** Whether swapping two values can change their similarity. */
  isDirected?(fitted: Fitted): boolean;
  /** Set where the similarity depends on one operand alone. */
  readsOnly?(fitted: Fitted): Operand;
  /** Every similarity that it can give, if they are few. Search then reads huge ties off a ring. */
  readonly steps?: readonly number[];
  /** The reference: it defines every score in every list. */
  similarities(fitted: Fitted, operands: Operands<V>): AddSimilarities;
  bound(fitted: Fitted, operands: Operands<V>): Bound;
  /** The same similarity in terms that the kernel knows, if there are any. A search then scores it sooner. */
  formula?(fitted: Fitted, operands: Operands<V>): Formula | undefined;
}

/** Fits something for each operand, since two files may spell alike values differently. */
export function forBoth<T>(samples: readonly [Sample, Sample], fit: (own: NamedTally, other: NamedTally) => T): [T, T] {
  const [first, second] = samples.map((sample) => ({ tally: sample.tally(), name: sample.names[0] }));
  if (samples[0] !== samples[1]) return [fit(first, second), fit(second, first)];
  const both = fit(first, first);
  return [both, both];
}

/** An option can name one spelling only. */
export function agreed<T>([first, second]: readonly [T, T]): T | undefined {
  return first === second ? first : undefined;
}

export function oneColumn(z: typeof Zod): Zod.ZodRawShape {
  return { column: z.string().min(1), against: z.string().min(1).optional() };
}
