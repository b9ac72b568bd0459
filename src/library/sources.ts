import { InputError } from '../core/errors.js';
import { inSlices, type Steps } from '../core/long-work/steps.js';
import type { GivenPairs } from '../core/pairs.js';
import type { IdPair } from '../core/node-table.js';
import { pairsOf } from '../files/read/read-pairs.js';
import { heldFile, readTable } from '../files/read/read-table.js';
import { tableFromRows } from '../files/read/table-from-rows.js';
import type { ReadOptions } from '../core/read-options.js';
import type { TableOfNodes } from '../model/table-parts.js';
import type { CallOptions, NamedBytes, PairOptions, PairSource, Source } from './api/input.js';
import { checkedId } from './checked-id.js';
import { unpackRecords } from './node-records.js';

export function isFile(source: unknown): source is string | NamedBytes {
  return typeof source === 'string' || (typeof source === 'object' && source !== null && 'bytes' in source);
}

/** `name` is what messages call rows in memory. */
async function readSource(source: Source, name: string, options: ReadOptions & CallOptions): Promise<TableOfNodes> {
  options.signal?.throwIfAborted();
  if (isFile(source)) return unpackRecords(await readTable(source, options));
  return unpackRecords(tableFromRows(name, iterable(source, name) as Iterable<Record<string, unknown>>));
}

export async function readSides(
  { left, right }: { left?: Source; right?: Source },
  options: ReadOptions & CallOptions,
): Promise<{ left?: TableOfNodes; right?: TableOfNodes }> {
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

export async function readPairs(source: PairSource, options: PairOptions): Promise<GivenPairs> {
  if (!isFile(source)) return { pairs: await inSlices(checkedPairs(iterable(source, 'the pairs')), options.signal) };
  const { header, ...others } = options;
  return pairsOf(await readTable(source, { ...others, holdsPairs: true, header: header ?? false }), header);
}

function* checkedPairs(given: Iterable<IdPair>): Steps<IdPair[]> {
  const pairs: IdPair[] = [];
  for (const pair of given) {
    if (!Array.isArray(pair) || pair.length !== 2) {
      throw new InputError({
        code: 'bad-argument',
        problem: `Pair ${pairs.length + 1} is not two ids.`,
        fix: 'Write it as [leftId, rightId].',
      });
    }
    if (pairs.push([checkedId(pair[0]), checkedId(pair[1])]) % 1000 === 0) yield;
  }
  return pairs;
}

function iterable<Item>(source: Iterable<Item>, name: string): Iterable<Item> {
  if (typeof source?.[Symbol.iterator] === 'function' && !ArrayBuffer.isView(source)) return source;
  throw new InputError({
    code: 'bad-argument',
    problem: `Cannot read ${name}: they are neither an array nor a file.`,
    fix: 'Give an array, the path of a file, or { name, bytes }.',
  });
}
