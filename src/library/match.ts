import type { MatchOptions } from './api/input.js';
import type { MatchList } from './api/lists.js';
import { plainLists } from './plain-lists.js';
import { startMatch } from './start-match.js';

export async function match(options: MatchOptions): Promise<MatchList[]> {
  const lists: MatchList[] = [];
  for await (const list of plainLists(await startMatch(options))) lists.push(list);
  return lists;
}
