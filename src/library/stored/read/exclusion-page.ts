import { needsMending } from '../../../core/mend-text.js';
import { type ExclusionKey, readExclusionPage } from '../../../store/exclusions.js';
import { getGroup } from '../../../store/groups.js';
import type { ExclusionFilter, StoredExclusion } from '../../api/exclusions.js';
import type { Page } from '../../api/input.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { checkedReason } from '../names.js';
import { foreignCursor, readPage } from '../paging.js';

export async function exclusionPage(
  { database, name }: Target,
  filter: ExclusionFilter,
): Promise<Page<StoredExclusion>> {
  const id = filter.id === undefined ? undefined : checkedId(filter.id);
  const reason = filter.reason === undefined ? undefined : checkedReason(filter.reason);
  const group = await getGroup(database, name);
  return readPage<StoredExclusion>(
    filter,
    (row) => JSON.stringify([row.referenceId, row.matchedReferenceId, row.hiddenFrom, row.reason]),
    ({ after, limit }) =>
      readExclusionPage(database, group.id, { id, reason, limit, after: after ? keyIn(after) : undefined }),
  );
}

function keyIn(text: string): ExclusionKey {
  let key: unknown;
  try {
    key = JSON.parse(text);
  } catch {
    throw foreignCursor();
  }
  const isText = (part: unknown): boolean => typeof part === 'string' && !needsMending(part);
  if (Array.isArray(key) && key.length === 4 && key.every(isText)) return key as ExclusionKey;
  throw foreignCursor();
}
