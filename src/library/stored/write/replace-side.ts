// What keeps an import from losing nodes, or from giving their ids to others.
import { InputError } from '../../../core/errors.js';
import type { Side } from '../../../core/node-table.js';
import type { Note } from '../../../core/notes.js';
import type { Session } from '../../../store/connection/database.js';
import { digestOfExcluded } from '../../../store/exclusions.js';
import type { GroupRow } from '../../../store/groups.js';
import { idsLackingFrom, sidesWithNodes } from '../../../store/stored-ids.js';
import { deleteNodes } from '../../../store/write-nodes.js';
import { listsOf } from './exclusions.js';
import type { Incoming } from './incoming-nodes.js';
import type { Write } from './place-nodes.js';

/** Rolls the transaction back, since a person is not to be waited for inside one. */
export class NeedsConfirmation extends Error {
  constructor(readonly loss: { side: Side; deleting: number; of: number }) {
    super();
  }

  warning(): Note {
    const { side, deleting, of } = this.loss;
    const message = `Replacing would delete ${deleting} of the ${of} ${side} nodes, so it will have to be confirmed.`;
    return { level: 'warning', code: 'confirmation-needed', message };
  }

  refusal(): InputError {
    const { side, deleting, of } = this.loss;
    return new InputError({
      code: 'not-confirmed',
      problem: `Replacing would delete ${deleting} of the ${of} ${side} nodes, and that was not confirmed. Nothing was changed.`,
      fix: 'If it is what you want, confirm it.',
    });
  }
}

export async function deleteLacking(
  session: Session,
  group: GroupRow,
  side: Side,
  writes: Write[],
  confirmed: boolean,
): Promise<number> {
  const kept = new Set(writes.filter((write) => write.side === side).flatMap(({ ids }) => ids));
  const { lacking, stored } = await idsLackingFrom(session, group.id, side, kept);
  if (!confirmed && lacking.length > stored / 2) {
    throw new NeedsConfirmation({ side, deleting: lacking.length, of: stored });
  }
  return (await deleteNodes(session, group.id, side, lacking)).length;
}

export async function checkNumbersAreFree(session: Session, group: GroupRow, parts: Incoming[]): Promise<void> {
  const numbered = parts.filter(({ idsFrom, ids }) => idsFrom === 'row numbers' && ids.length > 0);
  if (numbered.length === 0) return;
  const taken = (await sidesWithNodes(session, group.id)).find(
    (side) => group.model.partition || numbered.some((part) => part.side === side),
  );
  if (taken === undefined) return;
  throw new InputError({
    code: 'id-column-needed',
    problem: `The table has no id column, so its rows are numbered from 1, and could overwrite the ${taken} nodes of ${JSON.stringify(group.name)}.`,
    fix: 'Name a column of unique values as the id, or replace those nodes.',
  });
}

/**
 * Exclusions name ids, so new ids would bar other people, or nobody. Gives the check to make once the sides are
 * replaced: numbered rows that exclusions name must be as they were, and a new id column must keep some of their ids.
 */
export async function guardExclusions(
  session: Session,
  group: GroupRow,
  before: GroupRow,
  parts: Incoming[],
): Promise<() => Promise<void>> {
  const checks: (() => Promise<void>)[] = [];
  for (const side of await sidesWithNodes(session, group.id)) {
    const part = parts.find((given) => given.side === side);
    if (!part || (part.idsFrom !== 'row numbers' && group.idColumns[side] === before.idColumns[side])) continue;
    const lists = await listsOf(session, group, side);
    const old = await digestOfExcluded(session, lists);
    checks.push(async () => {
      const now = await digestOfExcluded(session, lists);
      if (part.idsFrom === 'row numbers' ? now === old : now !== null || old === null) return;
      throw new InputError({
        code: 'ids-would-change',
        problem: `${part.name} would give new ids to ${side} nodes that exclusions name${part.idsFrom === 'row numbers' ? ', since its rows are numbered, and are not as they were' : ''}. Nothing was changed.`,
        fix: 'Give the table an id column with the ids that the nodes have. Or undo the exclusions, and make them again under the new ids.',
      });
    });
  }
  return async () => {
    for (const check of checks) await check();
  };
}
