import { InputError } from '../../core/errors.js';
import { type FeedRow, readFeed, readListChanges, setFeed } from '../../store/feed.js';
import { getGroup } from '../../store/groups.js';
import type { Group } from '../api/group.js';
import { wholeNumber } from '../arguments.js';
import type { Target } from './context.js';
import { pageLimit } from './paging.js';
import { readGroup } from './read-group.js';

export function feedCalls(target: Target): Pick<Group, 'setFeed' | 'changes'> {
  const { database, name } = target;
  return {
    async setFeed(on) {
      if (typeof on !== 'boolean')
        throw new InputError({
          code: 'bad-argument',
          problem: 'The feed can only be on or off.',
          fix: 'Give true or false.',
        });
      return database.transaction(async (session) => {
        const group = await getGroup(session, name, 'key share');
        return { on, latest: await setFeed(session, group.id, on) };
      });
    },

    async changes({ after, limit } = {}) {
      const most = pageLimit(limit);
      if (after !== undefined) wholeNumber('after', after, Number.MAX_SAFE_INTEGER, 0);
      return readGroup(target, async (session, group) => {
        const feed = await readFeed(session, group.id);
        const { on, latest, pruned } = feed;
        if (after !== undefined && (after < pruned || after > latest)) throw positionGone(after, feed);
        const changes = await readListChanges(session, group.id, after ?? pruned, most);
        const last = changes.at(-1)?.position ?? latest;
        return { changes, next: last < latest ? last : null, latest, on };
      });
    },
  };
}

function positionGone(after: number, { latest }: FeedRow): InputError {
  return new InputError({
    code: 'position-gone',
    problem:
      after > latest
        ? `The feed has not reached position ${after}: the group was made anew, or the database went back to an earlier copy.`
        : `The feed no longer holds all changes after position ${after}: they were pruned, or made while it was off.`,
    fix: `Read the lists anew, and then go on from position ${latest}.`,
    details: { latest },
  });
}
