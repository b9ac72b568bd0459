// What browse.ts gives. The console imports these types, so they depend on nothing.

export interface AssignmentFigures {
  pairs: number;
  /** Left nodes that have a partner. */
  placed: number;
  /** Left nodes that have an open place, and those that came after the run. */
  unplaced: number;
  newcomers: number;
  /** Places whose partner has since been removed or excluded. */
  lost: number;
  median: number | null;
  lowest: { left: string; right: string; score: number }[];
  /** How many right nodes have each number of partners, the fewest first. */
  loads: { partners: number; nodes: number; examples: string[] }[];
}

export interface Place {
  /** `null` if it is open. */
  partner: string | null;
  score: number | null;
  /** Whether the run made the pair, and did not only keep it. */
  isChosen: boolean;
  /** Whether the pair was named to be kept. */
  isNamed: boolean;
  reason: string | null;
  loss: 'partner-removed' | 'pair-excluded' | null;
}

export interface Places {
  id: string;
  isNewcomer: boolean;
  /** The first few: partners, the best first, and then open places. */
  places: Place[];
  count: number;
}
