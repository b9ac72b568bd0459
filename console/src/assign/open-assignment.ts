import type { IdPair } from '../api/assignment-api.js';
import type { AssignChoices, CurrentAssignment } from '../api/shapes.js';
import type { OpenGroup } from '../group/open-group.js';

/** What every part of a published assignment is given. Its `version` and `refresh` cover the assignment too. */
export interface OpenAssignment extends OpenGroup {
  current: CurrentAssignment;
  /** While a run is under way, nothing may be changed. */
  isRunning: boolean;
  /** Assigns again under the published settings and these, and returns once the run has begun. */
  start: (choices: AssignChoices & { pair?: IdPair }, signal: AbortSignal) => Promise<void>;
}
