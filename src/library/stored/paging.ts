import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { needsMending } from '../../core/mend-text.js';
import type { Page, PageOptions } from '../api/input.js';
import { wholeNumber } from '../arguments.js';

const DEFAULT_LIMIT = 100;
const MOST_ITEMS = 1000;

/** A cursor is the key of the last item of a page, so that writes between two pages skip and repeat nothing. */
export async function readPage<Item>(
  { cursor, limit: asked }: PageOptions,
  keyOf: (item: Item) => string,
  fetch: (range: { after?: string; limit: number }) => Promise<Item[]>,
  bytesOf: (item: Item) => number = () => 0,
): Promise<Page<Item>> {
  const limit = pageLimit(asked);
  const items = await fetch({ after: cursor ? keyIn(cursor) : undefined, limit: limit + 1 });
  let count = 0;
  for (let bytes = 0; count < Math.min(limit, items.length) && bytes < LIMITS.pageBytes;)
    bytes += bytesOf(items[count++]);
  return { items: items.slice(0, count), next: items.length > count ? cursorAt(keyOf(items[count - 1])) : null };
}

/** A page of items that are all at hand, in the order of their keys. */
export function pageOf<Item>(all: Item[], page: PageOptions, keyOf: (item: Item) => string): Promise<Page<Item>> {
  const sorted = all.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  return readPage(
    page,
    keyOf,
    async ({ after = '', limit }) => sorted.filter((item) => keyOf(item) > after).slice(0, limit),
    (item) => JSON.stringify(item).length,
  );
}

export function pageLimit(limit = DEFAULT_LIMIT): number {
  return wholeNumber('limit', limit, MOST_ITEMS);
}

function cursorAt(key: string): string {
  return Buffer.from(key).toString('base64url');
}

function keyIn(cursor: string): string {
  const key = Buffer.from(cursor, 'base64url').toString();
  if (cursorAt(key) === cursor && !needsMending(key)) return key;
  throw foreignCursor();
}

export function foreignCursor(): InputError {
  return new InputError({
    code: 'bad-cursor',
    problem: 'The cursor is not one that a page gave.',
    fix: 'Pass the "next" of the page before.',
  });
}
