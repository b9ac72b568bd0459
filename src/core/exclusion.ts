export const HIDDEN_FROM = ['both', 'reference', 'matched'] as const;

/** Whose list loses the other node of a pair: that of the first, the `reference`; that of the second; or both. */
export type HiddenFrom = (typeof HIDDEN_FROM)[number];

/** A left id, a right id, and whose list loses the other: by default both. In a symmetric group both are left ids. */
export type Exclusion = readonly [reference: string, matched: string, hiddenFrom?: HiddenFrom];

/** The same lists, once the pair is written the other way round. */
export function turnedRound(hiddenFrom: HiddenFrom): HiddenFrom {
  return ({ both: 'both', reference: 'matched', matched: 'reference' } as const)[hiddenFrom];
}
