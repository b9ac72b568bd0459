export const DUPLICATES = ['error', 'first', 'last', 'keep'] as const;

/** What becomes of rows that differ, but have one id or are one person's. `keep` needs ids that differ. */
export type Duplicates = (typeof DUPLICATES)[number];
