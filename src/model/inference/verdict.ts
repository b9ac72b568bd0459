/** Why a column is left out, where more follows from that than its own absence. */
export type Cause =
  /** It says who a row is, or nothing at all. */
  | 'no-answer'
  | 'sensitive'
  | 'constant'
  /** Its values were spoilt on their way into the file. */
  | 'damaged'
  /** Both sides have it, but one leaves it empty, or they share no value. */
  | 'sides-differ';

/** How a column is compared, and why. Without `compare` it is left out. */
export interface Verdict {
  compare?: 'category' | 'list' | 'number' | 'date' | 'vector' | 'text';
  levels?: string[];
  tokens?: 'words';
  reason: string;
  cause?: Cause;
}
