// The server's own types, as they arrive in JSON.
import type { Field as AnyField } from '../../../src/comparators/field.js';
import type * as views from '../../../src/http/console/views.js';
import type { ListSummary } from '../../../src/library/api/lists.js';
import type { Cycle as StoredCycle, GroupStatus } from '../../../src/library/api/records.js';
import type { Model as GivenModel } from '../../../src/model/model.js';
import type { Rule as AnyRule } from '../../../src/rules/rule.js';

export type { Side } from '../../../src/core/node-table.js';
export type { Note, Progress } from '../../../src/core/notes.js';
export type * from '../../../src/http/console/views.js';
export type { Problem } from '../../../src/http/problem.js';
export type { Page } from '../../../src/library/api/input.js';
export type { ListSummary as Summary } from '../../../src/library/api/lists.js';
export type {
  AssignedFilter,
  AssignedNode,
  AssignmentFigures,
  CapacityColumn,
  EmptinessInFull as Emptiness,
  OpenCause,
} from '../../../src/library/api/views.js';
export type { RuleCell, RuleFacts } from '../../../src/rules/rule-facts.js';
export type { Preset } from '../../../src/model/model.js';

type Json<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Json<Value[Key]> }
    : Value;

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;
type ValueOfAny<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;
/** An editor sets one key at a time, so between two edits a draft may hold the keys of any kind. */
type Draft<Union, Needed extends keyof Union> = Pick<Union, Needed> & {
  [Key in KeyOfAny<Union>]?: ValueOfAny<Union, Key>;
};

export type Columns = string | string[];
export type Field = Draft<AnyField, 'compare' | 'column'>;
export type Comparator = AnyField['compare'];
export type Rule = Omit<Draft<AnyRule, 'rule'>, 'column' | 'rules'> & { column?: Columns; rules?: Rule[] };
export type RuleKind = AnyRule['rule'];
export type Model = Omit<GivenModel, 'fields' | 'rules'> & { fields?: Field[]; rules?: Rule[] };

export type Bin = ListSummary['scoreHistogram'][number];
export type Examples = ListSummary['unmatched'];
export type Cycle = Json<StoredCycle>;
export type Group = Json<GroupStatus>;
export type WatchedGroup = Json<views.WatchedStatus>;
export type AssignmentState = Json<views.AssignmentState>;
export type CurrentAssignment = Json<views.CurrentAssignment>;
export type AssignChoices = CurrentAssignment['settings'];
