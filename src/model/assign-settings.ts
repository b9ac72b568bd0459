/** How nodes are paired in an assignment. It plays no part in lists. */
export interface AssignSettings {
  /** The partners of each left node: a number up to 1,000, or the column that holds it. Default 1. */
  leftMax?: number | string;
  /** The most partners of each right node, or their column. Default: an even share, rounded up. */
  rightMax?: number | string;
  /** The fewest partners that a right node should get, or their column. Default 0. */
  rightMin?: number | string;
  /**
   * `total`, the default: the greatest sum of scores. `fair`: the highest lowest score, then the greatest sum.
   * `stable`: no two nodes would both rather have each other.
   */
  goal?: 'total' | 'fair' | 'stable';
  /** In a symmetric group, whether a node that is left over stays `unplaced`, the default, or joins a pair. */
  odd?: 'unplaced' | 'trio';
  /** Pairs that stand, whatever they score, or the path of their file. */
  keep?: string | (readonly [string, string])[];
  /** Lets a kept pair stand though it is excluded or breaks a rule. */
  overrideRules?: boolean;
  /** For a stored group: keeps the standing pairs that are still allowed. */
  keepCurrent?: boolean;
  /** For a stored group: the name of a round, whose pairs are barred from later rounds. */
  round?: string;
}

export const GOALS = ['total', 'fair', 'stable'] as const;
export const ODD_CHOICES = ['unplaced', 'trio'] as const;

/** The columns that hold capacities. */
export function capacityColumns({
  leftMax,
  rightMax,
  rightMin,
}: Pick<AssignSettings, 'leftMax' | 'rightMax' | 'rightMin'> = {}): string[] {
  return [...new Set([leftMax, rightMax, rightMin].filter((capacity) => typeof capacity === 'string'))];
}
