import { type Exclusion, turnedRound } from '../../../core/exclusion.js';
import { inSlices } from '../../../core/long-work/steps.js';
import type { IdPair, Side } from '../../../core/node-table.js';
import type { Note } from '../../../core/notes.js';
import type { GivenPairs } from '../../../core/pairs.js';
import { asExclusions, fitPairs, type FittedPairs, noteStrayPairs } from '../../../model/fit-pairs.js';
import { isBipartite, partnerSideOf } from '../../../model/match-type.js';
import { checkFirstRowIsClear } from '../../../model/pairs-header.js';
import type { ListsOf } from '../../../store/barred.js';
import type { Session } from '../../../store/connection/database.js';
import {
  barredFrom,
  deleteExclusions,
  inheritExclusions,
  insertExclusions,
  reasonsOf,
} from '../../../store/exclusions.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { findStoredIds, sidesWithNodes } from '../../../store/stored-ids.js';
import { deleteNodes } from '../../../store/write-nodes.js';
import type { Group } from '../../api/group.js';
import type { PairOptions, PairSource } from '../../api/input.js';
import { checkedTime, hiddenFromOf, ignoreNote, sideOf } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { checkedReason } from '../names.js';
import type { Write } from './place-nodes.js';

type Change = (session: Session, groupId: string, fitted: FittedPairs, bipartite: boolean) => Promise<number>;

export function exclusionCalls({
  database,
  name,
}: Target): Pick<Group, 'exclude' | 'allow' | 'excludedWith' | 'partnerSide'> {
  async function apply(source: PairSource, options: PairOptions, change: Change): Promise<{ changed: number }> {
    const { readPairs } = await import('../../sources.js');
    const given = await readPairs(source, options);
    return database.for({ signal: options.signal }).transaction(async (session) => {
      const group = await getGroup(session, name, 'key share');
      const { bipartite } = await listsOf(session, group, 'left');
      const fitted = await fitStoredPairs(session, group, given, options);
      const changed = await change(session, group.id, fitted, bipartite);
      options.signal?.throwIfAborted();
      return { changed };
    });
  }

  return {
    async partnerSide(side) {
      const { bipartite } = await listsOf(database, await getGroup(database, name), side);
      return partnerSideOf(side, bipartite);
    },

    async excludedWith(id, options = {}) {
      const lists = await listsOf(database, await getGroup(database, name), sideOf(options));
      return (await barredFrom(database, lists, [checkedId(id)])).map(({ partner }) => partner);
    },

    exclude: (source, options = {}) =>
      apply(source, options, (session, groupId, fitted) => {
        noteStrayPairs(fitted, options.onNote ?? ignoreNote, ' They apply once it is.');
        const { reason, expiresAt = null } = options;
        return insertExclusions(session, groupId, asExclusions(fitted, hiddenFromOf(options)), {
          reason: checkedReason(reason),
          expiresAt: expiresAt === null ? null : checkedTime('expiresAt', expiresAt),
        });
      }),

    allow: (source, options = {}) =>
      apply(source, options, async (session, groupId, fitted, bipartite) => {
        const hiddenFrom = hiddenFromOf(options);
        // A pair that was barred before its nodes came is stored as it was written.
        const stored = asExclusions(fitted, hiddenFrom).concat(
          fitted.respelt.map((pair): Exclusion => [...pair, hiddenFrom]),
        );
        const turned = bipartite
          ? []
          : stored.map(([one, other, way = 'both']): Exclusion => [other, one, turnedRound(way)]);
        const both = stored.concat(turned);
        const changed = await deleteExclusions(session, groupId, both, checkedReason(options.reason));
        const others = await reasonsOf(session, groupId, both);
        if (others.length > 0) options.onNote?.(stillExcluded(others));
        return changed;
      }),
  };
}

/** Reads pairs as the group's nodes spell them. */
export async function fitStoredPairs(
  session: Session,
  group: GroupRow,
  given: GivenPairs,
  options: PairOptions,
): Promise<FittedPairs> {
  const { bipartite } = await listsOf(session, group, 'left');
  const ids = [...(given.firstRow ?? [])].concat(
    given.pairs.map(([one]) => one),
    given.pairs.map(([, other]) => other),
  );
  const { left, right } = await findStoredIds(session, group.id, ids, { anyCase: true });
  const namesOf = (side: Side): (string | undefined)[] => [group.idColumns[side], group.model.partition?.[side]];
  const sides = {
    left,
    right: bipartite ? right : left,
    names: { left: namesOf('left'), right: namesOf('right') },
  };
  checkFirstRowIsClear(given, sides);
  return inSlices(fitPairs(given, sides, options.onNote ?? ignoreNote), options.signal);
}

function stillExcluded(reasons: string[]): Note {
  return {
    level: 'warning',
    code: 'still-excluded',
    message: `Some of the pairs stay excluded, for another reason or in another direction: ${reasons.map((reason) => JSON.stringify(reason)).join(', ')}.`,
    fix: 'To lift such an exclusion, give its reason and its direction.',
  };
}

/** Deletes the nodes that an import dropped as a person's other row. The row that stays inherits their exclusions. */
export async function supersedeNodes(session: Session, group: GroupRow, writes: Write[]): Promise<number> {
  let deleted = 0;
  for (const { side, ids, part } of writes) {
    const { superseded, idsFrom } = part;
    if (side !== part.side || superseded.size === 0 || idsFrom === 'row numbers') continue;
    // An address that was dropped in other capitals may be the very id under which its person is stored.
    const written = new Set(ids);
    const dropped = [...superseded.keys()].filter((id) => !written.has(id));
    const heirs = dropped.map((id): IdPair => [id, superseded.get(id)!]);
    await inheritExclusions(session, await listsOf(session, group, side), heirs);
    deleted += (await deleteNodes(session, group.id, side, dropped)).length;
  }
  return deleted;
}

export async function listsOf(
  session: Session,
  group: GroupRow,
  side: Side,
): Promise<ListsOf & { bipartite: boolean }> {
  const bipartite = isBipartite(group) ?? (await sidesWithNodes(session, group.id)).includes('right');
  return { groupId: group.id, side, bipartite };
}
