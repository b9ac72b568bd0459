import type { MatchOptions, NamedBytes, PairOptions, PairSource, Source } from './input.js';

export interface LinkOptions extends Omit<MatchOptions, 'side' | 'explain' | 'hiddenFrom'> {
  /** Pairs that are the same thing, whatever they score. */
  keep?: PairSource;
  /** For one table: an earlier one, and the clusters that `link` gave it. Those keep their names. */
  previous?: { rows: Source; clusters: Iterable<Pick<ClusterRow, 'referenceId' | 'clusterId'>> | string | NamedBytes };
}

/** Which rows of two sides are the same thing. */
export interface Links {
  kind: 'links';
  /** Those to review, the most doubtful first, and then the links by id. */
  rows: LinkRow[];
  summary: {
    leftRows: number;
    rightRows: number;
    /** Pairs. `linked` includes `kept`; `tied` and `nearMisses` are those to review. */
    linked: number;
    kept: number;
    tied: number;
    nearMisses: number;
  };
}

export interface LinkRow {
  referenceId: string;
  matchedReferenceId: string;
  score: number;
  status: 'linked' | 'review';
  /** Present when columns were asked for: those that each row's side has, with `''` for a blank. */
  values?: Record<string, string>;
  matchedValues?: Record<string, string>;
}

/** Which rows of one table are the same thing. */
export interface Clusters {
  kind: 'clusters';
  /** One for each row: those to review, the most doubtful first, and then the others by cluster. */
  rows: ClusterRow[];
  summary: {
    rows: number;
    clusters: number;
    /** The rows of the largest cluster. */
    largest: number;
    /** How many rows have each status. */
    statuses: Partial<Record<ClusterRow['status'], number>>;
    /** Rows, which are those to review. */
    nearMisses: number;
    doubtful: number;
    outOfScale: number;
  };
}

export interface ClusterRow {
  referenceId: string;
  clusterId: string;
  /** `linked` or `unique`; with `previous`, `known`, `new` or `merged`. Either way, it may be `review`. */
  status: 'linked' | 'unique' | 'known' | 'new' | 'merged' | 'review';
  /** For a near miss, the cluster that it nearly joined. */
  nearClusterId?: string;
  /** Present when columns were asked for. */
  values?: Record<string, string>;
}

export interface EvaluateLinksOptions extends PairOptions {
  /** What `link` gave, or a file of it. */
  links: Links | Clusters | string | NamedBytes;
  /** A left id, then a right id. For clusters, rows that a chain of these pairs joins are a true pair too. */
  truth: PairSource;
}

export interface LinkEvaluation {
  /** Distinct true pairs. */
  pairs: number;
  /** The pairs that are linked, or that share a cluster, and those of them that are true. */
  linked: number;
  found: number;
  /** From 0 to 1. Each is 0 if nothing is linked. */
  precision: number;
  recall: number;
  f1: number;
  /** Of two sides: the pairs to review, which do not count as linked, and those of them that are true. */
  review?: { pairs: number; found: number };
}
