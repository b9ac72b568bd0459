import type { Field } from '../../comparators/field.js';

export type { ListSummary } from '../../lists/summary.js';

export interface Match {
  /** The partner's id. */
  referenceId: string;
  /** From 0 to 1, with 6 decimals. */
  score: number;
  /** From 1. */
  rank: number;
  /** Present when columns were asked for: those that the partner's side has, with `''` for a blank. */
  values?: Record<string, string>;
  /** Present when an explanation was asked for. */
  fields?: FieldShare[];
}

/** One node's partners, best first. */
export interface MatchList {
  referenceId: string;
  /** As a match's. */
  values?: Record<string, string>;
  matches: Match[];
}

export interface StoredList extends MatchList {
  /** Whether the node has changed since the list was made, or has no list yet. */
  pending: boolean;
}

/** What one field gives to a pair's score. */
export interface FieldShare {
  label: string;
  compare: Field['compare'];
  weight: number;
  /** From 0 to 1. */
  similarity: number;
  /** The shares of all fields add up to the score. */
  share: number;
  /** The filled cells that the field read, by column. */
  values: Record<string, string>;
  partnerValues: Record<string, string>;
  /** Of a list field: the items that both have, as the node whose list it is wrote them. */
  shared?: string[];
}

/** Why a partner is, or is not, in a node's list. */
export interface PairExplanation {
  referenceId: string;
  matchedReferenceId: string;
  /**
   * `listed`, or the first thing that keeps the partner out. `rank`: it ranks past `topK`. `pending`: the next cycle
   * has changes to take in. `approximate`: LSH missed it.
   */
  verdict: 'listed' | 'self' | 'excluded' | 'rule' | 'threshold' | 'rank' | 'pending' | 'approximate';
  /** The verdict as a sentence. */
  reason: string;
  score: number;
  /** Its rank in the list, or else among all eligible partners; `null` if it is not eligible. */
  rank: number | null;
  fields: FieldShare[];
  /** `by` says who rejects whom: `owner` is the node whose list is meant. */
  brokenRules: { rule: string; by: 'owner' | 'partner' | 'both' }[];
  excluded: boolean;
  threshold: number;
  topK: number;
}

/** What became of a node's possible partners. */
export interface Emptiness {
  /** The counts below as a sentence. */
  reason: string;
  partners: number;
  byRule: { rule: string; count: number }[];
  excluded: number;
  belowThreshold: number;
  /** The best score of a partner that no rule or exclusion bars. */
  bestScore: number | null;
}
