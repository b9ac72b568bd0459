import type { AssignSettings } from '../../model/assign-settings.js';
import type { MatchOptions, PairSource } from './input.js';
import type { FieldShare } from './lists.js';

/** Each wins over the same key under the model's `assign`. */
export interface AssignChoices extends Omit<AssignSettings, 'keep'> {
  /** Pairs that stand, whatever they score. They use up places. */
  keep?: PairSource;
}

export interface AssignOptions extends MatchOptions, Omit<AssignChoices, 'keepCurrent' | 'round'> {}

/** Who is paired with whom. */
export interface Assignment {
  /** One for each place of each left node: its partners, best first, and then its open places. */
  rows: AssignmentRow[];
  summary: AssignmentSummary;
}

export interface AssignmentRow {
  referenceId: string;
  /** `null` for a place that is left open. */
  matchedReferenceId: string | null;
  score: number | null;
  status: 'assigned' | 'kept' | 'unplaced';
  /** Why the place is open, as a sentence. */
  reason: string | null;
  /** Present when columns were asked for: those that each node's side has, with `''` for a blank. */
  values?: Record<string, string>;
  matchedValues?: Record<string, string>;
  /** Present in a pair when an explanation was asked for. */
  fields?: FieldShare[];
}

export interface AssignmentSummary {
  goal: NonNullable<AssignSettings['goal']>;
  /**
   * `optimal`: no assignment meets the goal better. `stable`: no two nodes would both rather have each other.
   * `most-pairs`: no more pairs can be made, but their scores are not proven the best. `none`: the search was by LSH.
   */
  proof: 'optimal' | 'stable' | 'most-pairs' | 'none';
  /** Each pair counts once, and a trio as three pairs. */
  pairs: number;
  kept: number;
  /** The nodes that were left over and joined a pair. `proof` is of the pairs before they did. */
  trios: number;
  /** `null` if there is no pair. */
  scores: { sum: number; mean: number; min: number; median: number; max: number } | null;
  /** The few pairs that score lowest, the lowest first. */
  lowest: { referenceId: string; matchedReferenceId: string; score: number }[];
  /** The left nodes that have a partner, and those of them with one who scores as well as any that they could have had. */
  placed: number;
  firstChoices: number;
  /** The places that are left open, by reason, the commonest first. */
  open: { places: number; nodes: number; reasons: { reason: string; places: number }[] };
  /** How many right nodes have each number of partners, the fewest first. In a symmetric group, how many nodes. */
  loads: { partners: number; nodes: number }[];
  /** The maximum of the right nodes that were given none. `null` if there are no such nodes. */
  evenShare: number | null;
  /** The least `rightMax` that would fill the places which full partners leave open. `null` if a column gives the maximum. */
  fillingRightMax: number | null;
  unmetMinimums: { referenceId: string; minimum: number; partners: number; reason: string }[];
}
