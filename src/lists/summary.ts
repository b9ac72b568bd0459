/** The shape of all the lists of one side. */
export interface ListSummary {
  lists: number;
  matches: number;
  /** To three decimals. `null` if nothing matched. */
  scores: { min: number; p25: number; median: number; p75: number; max: number } | null;
  /** Nodes whose list is empty, with the first few ids. */
  unmatched: { count: number; examples: string[] };
  /** How many nodes could be listed: those of the other side, or of this one in a symmetric group. */
  partners: number;
  /** Those of them that are in nobody's list. */
  unlisted: { count: number; examples: string[] };
  mostListed: { referenceId: string; lists: number } | null;
  /** Matches by score, in 20 bins from `from` up to but not including `to`; the last includes 1. */
  scoreHistogram: { from: number; to: number; count: number }[];
  /** Partners by the number of lists that they are in, `from` to `to` inclusive. The first bin is 0 to 0. */
  exposureHistogram: { from: number; to: number; count: number }[];
}
