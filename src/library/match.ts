import type { MatchOptions } from './api/input.js';
import type { MatchList } from './api/lists.js';
import { plainLists } from './plain-lists.js';
import { startMatch } from './start-match.js';

export async function* streamMatches(options: MatchOptions): AsyncGenerator<MatchList> {
  const run = await startMatch(options);
  for await (const list of plainLists(run)) {
    if (options.explain)
      for (const match of list.matches) match.fields = run.shares(list.referenceId, match.referenceId);
    yield list;
  }
}
