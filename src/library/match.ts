import type { FileOptions } from './api/files.js';
import type { MatchOptions } from './api/input.js';
import type { MatchList } from './api/lists.js';
import { plainLists } from './plain-lists.js';
import { listFile } from './results/list-file.js';
import { startMatch } from './start-match.js';

export async function* streamMatches(options: MatchOptions): AsyncGenerator<MatchList> {
  const run = await startMatch(options);
  for await (const list of plainLists(run, options.with)) {
    if (options.explain)
      for (const match of list.matches) match.fields = run.shares(list.referenceId, match.referenceId);
    yield list;
  }
}

export async function* exportMatches(options: MatchOptions & FileOptions): AsyncGenerator<Uint8Array> {
  const run = await startMatch(options);
  yield* listFile(run, { ...options, extra: options.explain ? run.similarities : undefined });
}
