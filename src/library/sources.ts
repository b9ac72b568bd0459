import { InputError } from '../core/errors.js';
import type { IdPair } from '../core/node-table.js';
import { pairsOf } from '../files/read/read-pairs.js';
import { heldFile, readTable } from '../files/read/read-table.js';
import { tableFromRows } from '../files/read/table-from-rows.js';
import type { ReadOptions } from '../core/read-options.js';
import type { Table } from '../core/table.js';
import type { CallOptions, NamedBytes, PairSource, Source } from './api/input.js';
import { checkedId } from './checked-id.js';

export function isFile(source: unknown): source is string | NamedBytes {
  return typeof source === 'string' || (typeof source === 'object' && source !== null && 'bytes' in source);
}

/** `name` is what messages call rows in memory. */
async function readSource(source: Source, name: string, options: ReadOptions & CallOptions): Promise<Table> {
  options.signal?.throwIfAborted();
  if (isFile(source)) return readTable(source, options);
  return tableFromRows(name, iterable(source, name) as Iterable<Record<string, unknown>>);
}

export async function readSides(
  { left, right }: { left?: Source; right?: Source },
  options: ReadOptions & CallOptions,
): Promise<{ left?: Table; right?: Table }> {
  if (left === '-' && right === '-') {
    throw new InputError({
      code: 'input-read-twice',
      problem: 'Standard input can be read only once.',
      fix: 'Give one side as a file.',
    });
  }
  const { sheet, rightSheet } = options;
  if (right === undefined && rightSheet !== undefined && isFile(left)) right = left = await heldFile(left, options);
  // A right file that comes alone has no other side to be told from.
  const rightOptions = { ...options, sheet: left === undefined ? (rightSheet ?? sheet) : rightSheet };
  return {
    left: left === undefined ? undefined : await readSource(left, 'the left rows', options),
    right: right === undefined ? undefined : await readSource(right, 'the right rows', rightOptions),
  };
}

export async function readPairs(source: PairSource, options: CallOptions): Promise<IdPair[]> {
  if (isFile(source)) return pairsOf(await readTable(source, options));
  return Array.from(iterable(source, 'the pairs'), (pair, index) => {
    if (Array.isArray(pair) && pair.length === 2) return [checkedId(pair[0]), checkedId(pair[1])];
    throw new InputError({
      code: 'bad-argument',
      problem: `Pair ${index + 1} is not two ids.`,
      fix: 'Write it as [leftId, rightId].',
    });
  });
}

function iterable<Item>(source: Iterable<Item>, name: string): Iterable<Item> {
  if (typeof source?.[Symbol.iterator] === 'function' && !ArrayBuffer.isView(source)) return source;
  throw new InputError({
    code: 'bad-argument',
    problem: `Cannot read ${name}: they are neither an array nor a file.`,
    fix: 'Give an array, the path of a file, or { name, bytes }.',
  });
}
