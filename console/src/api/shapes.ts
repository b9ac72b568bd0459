// What the server sends, as far as the console reads it.
export type Side = 'left' | 'right';
export type Preset = 'compatibility' | 'linkage';
export type Comparator = 'category' | 'list' | 'number' | 'date' | 'geo' | 'vector' | 'text';
export type RuleKind = 'same' | 'different' | 'shares' | 'near' | 'among' | 'between';
export type Columns = string | string[];

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface Note {
  level: 'info' | 'warning';
  message: string;
}

export interface Field {
  column: Columns;
  against?: Columns;
  compare: Comparator;
  weight?: number;
  scale?: number;
  levels?: string[];
  over?: string;
  order?: string;
}

export interface Rule {
  rule: RuleKind;
  column: Columns;
  mutual?: boolean;
  km?: number | string;
  wanted?: string;
  min?: string;
  max?: string;
}

/** Keys that the console does not edit pass through it untouched. */
export interface Model {
  fields?: Field[];
  rules?: Rule[];
  topK?: number;
  threshold?: number;
  partition?: Record<Side, string>;
}

export interface Inspection {
  model: Model;
  reasons: { column: string; side?: Side; used: boolean; reason: string }[];
  notes: Note[];
}

export interface DescribedModel {
  model: Model;
  columns: Record<Side, string[]>;
}

export interface Progress {
  stage: 'read' | 'fetch' | 'index' | 'search' | 'save';
  done: number;
  total?: number;
}

export interface Cycle {
  id: string;
  kind: 'full' | 'incremental' | 'idle' | null;
  status: 'running' | 'published' | 'failed';
  startedAt: string;
  finishedAt: string | null;
  nodesChanged: number;
  listsWritten: number;
  error: string | null;
  notes: Note[];
  progress: Progress | null;
}

export interface Group {
  id: string;
  domain: string;
  name: string;
  model: Model;
  matchType: 'symmetric' | 'bipartite' | null;
  nodes: Record<Side, number>;
  exclusions: number;
  pendingChanges: number;
  fresh: boolean;
  publishedAt: string | null;
  search: 'exact' | 'lsh' | null;
  recall: number | null;
  lastCycle: Cycle | null;
}

export interface NodeName {
  id: string;
  /** A few of its values, to know it by. */
  caption: string;
}

export type Values = [column: string, text: string][];

export interface Share {
  label: string;
  share: number;
}

export interface Match {
  id: string;
  rank: number;
  score: number;
  shares: Share[];
}

export interface Emptiness {
  partners: number;
  byRule: { rule: string; count: number }[];
  excluded: number;
  belowThreshold: number;
  bestScore: number | null;
}

export interface NodeView extends NodeName {
  values: Values;
  matches: (Match & NodeName)[];
  /** The length of the whole list. */
  length: number;
  pending: boolean;
  excluded: string[];
}

export interface Pair {
  verdict: 'listed' | 'self' | 'excluded' | 'rule' | 'threshold' | 'rank' | 'pending' | 'approximate';
  score: number;
  rank: number | null;
  threshold: number;
  topK: number;
  brokenRules: { rule: string; by: 'owner' | 'partner' | 'both' }[];
  fields: (Share & { similarity: number; values: Record<string, string>; partnerValues: Record<string, string> })[];
  values: Values;
  partnerValues: Values;
}

export interface Preview {
  /** The ids of the published list, best first. */
  published: string[];
  matches: Match[];
  notes: Note[];
}

export interface Bin {
  from: number;
  to: number;
  count: number;
}

export interface Examples {
  count: number;
  examples: string[];
}

export interface Summary {
  lists: number;
  matches: number;
  partners: number;
  scores: { p25: number; median: number; p75: number } | null;
  unmatched: Examples;
  unlisted: Examples;
  mostListed: { referenceId: string; lists: number } | null;
  scoreHistogram: Bin[];
  exposureHistogram: Bin[];
}
