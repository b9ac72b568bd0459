// What the console asks of a group, beyond the public calls.
import type { IdPair, Side } from '../../core/node-table.js';
import type { Rule } from '../../rules/rule.js';
import type { RuleFacts } from '../../rules/rule-facts.js';
import type { AssignmentFigures, Places } from '../../store/assignment/standing.js';
import type { CallOptions, Page, PageOptions, SideOption } from './input.js';
import type { Emptiness, PairExplanation } from './lists.js';

export type { AssignmentFigures };

export interface PairInFull extends PairExplanation {
  /** One for each of `brokenRules`. */
  ruleFacts: RuleFacts[];
}

export interface EmptinessInFull extends Emptiness {
  threshold: number;
  /** One for each of `byRule`. A node whose own wish cannot be read accepts nobody. */
  ruleFacts: { rule: Rule; isWishUnreadable: boolean }[];
}

export type OpenCause = { cause: 'full' | 'threshold' | 'excluded' | 'no-partners' } | { cause: 'rule'; rule: Rule };

/** A node in the current assignment. */
export interface AssignedNode extends Places {
  /** What is behind the reasons of its open places, by reason. */
  causes: Record<string, OpenCause | undefined>;
  /** The first few partners that are excluded with no reason, as the console excludes them. */
  forbidden: string[];
}

export interface AssignedFilter extends PageOptions {
  side: Side;
  find?: string;
  /** In place of `find`, for left nodes: those that are new or have an open place, or those in a pair named to be kept. */
  only?: 'unplaced' | 'kept';
}

export interface CapacityColumn {
  name: string;
  /** Whether its header asks how many partners one can take. */
  seemsMaximum: boolean;
}

export interface GroupViews {
  /** Differs after every write that waits for a cycle, even a second one to the same node. */
  changeMark(): Promise<string>;
  /** Those of the nodes whose values are not the ones that the lists were made from. */
  changedAmong(side: Side, ids: string[]): Promise<string[]>;
  explain(id: string, otherId: string, options?: SideOption & CallOptions): Promise<PairInFull>;
  explainEmpty(id: string, options?: SideOption & CallOptions): Promise<EmptinessInFull>;

  /** By a sample, the columns whose cells are numbers of partners. */
  capacityColumns(side: Side): Promise<CapacityColumn[]>;
  /** Of the current assignment as it stands now, if there is one. */
  assignmentFigures(): Promise<AssignmentFigures | undefined>;
  assignedNodes(filter: AssignedFilter): Promise<Page<AssignedNode>>;
  /** Adds a standing pair to the `keep` of the current assignment's settings, or takes it out. */
  setKept(pair: IdPair, isKept: boolean): Promise<void>;
}
