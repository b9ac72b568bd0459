import { LimitError } from './errors.js';
import { LIMITS } from './limits.js';

const count = (n: number): string => n.toLocaleString('en-US');
const mebibytes = (bytes: number): string => `${count(bytes / 2 ** 20)} MiB`;

export function tooManyColumns(name: string): LimitError {
  return new LimitError({
    code: 'too-many-columns',
    problem: `${name} has more than the limit of ${count(LIMITS.columns)} columns.`,
    fix: 'Remove the columns that matching does not need, or hold many numbers as one JSON array.',
  });
}

export function tooManyRows(name: string): LimitError {
  return new LimitError({
    code: 'too-many-nodes',
    problem: `${name} has more rows than the limit of ${count(LIMITS.nodesPerGroup)} nodes a group.`,
    fix: 'Split it into several groups.',
  });
}

export function tooManyListRows(name: string): LimitError {
  return new LimitError({
    code: 'too-many-list-rows',
    problem: `${name} has more than the limit of ${count(LIMITS.listRows)} rows of lists.`,
    fix: 'Make shorter lists.',
  });
}

export function rowTooLarge(place: string): LimitError {
  return new LimitError({
    code: 'node-too-large',
    problem: `${place} is larger than the limit of ${mebibytes(LIMITS.nodeBytes)} a node.`,
    fix: 'Shorten its values. If none is that long, look there for a quote that is never closed.',
  });
}

export function nestedTooDeep(place: string): LimitError {
  return new LimitError({
    code: 'nested-too-deep',
    problem: `${place} is nested deeper than the limit of ${LIMITS.jsonDepth} levels of JSON.`,
    fix: 'Flatten the value.',
  });
}

/** Reading text takes about this many times its size in memory. */
const BYTES_TO_READ_A_BYTE = 3;
let uploadUnpackedBytes = Infinity;

/** For a thread that reads uploads, one at a time: from now on, a file may unpack only to what fits in `memoryBytes`. */
export function limitUnpackingOfThread(memoryBytes: number): void {
  uploadUnpackedBytes = Math.ceil(memoryBytes / BYTES_TO_READ_A_BYTE / 2 ** 20) * 2 ** 20;
}

export function checkUnpackedSize(name: string, packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes > uploadUnpackedBytes) {
    throw new LimitError({
      code: 'unpacks-too-large',
      problem: `${name} unpacks to more than the ${mebibytes(uploadUnpackedBytes)} that the memory budget leaves for one upload.`,
      fix: 'Send fewer rows at a time.',
    });
  }
  const allowed = Math.max(LIMITS.freelyUnpackedBytes, packedBytes * LIMITS.unpackedRatio);
  if (unpackedBytes <= Math.min(allowed, LIMITS.unpackedBytes)) return;
  throw new LimitError({
    code: 'unpacks-too-large',
    problem:
      `${name} unpacks to more than the limit for a compressed file: ${mebibytes(LIMITS.unpackedBytes)}, ` +
      `and past ${mebibytes(LIMITS.freelyUnpackedBytes)} at most ${LIMITS.unpackedRatio} times its own size.`,
    fix: 'If it is the table that you meant, pass it as plain CSV or JSON Lines.',
  });
}

export function checkSheetRows(rows: number): void {
  if (rows <= LIMITS.sheetRows) return;
  throw new LimitError({
    code: 'too-many-sheet-rows',
    problem: `The result has more than the ${count(LIMITS.sheetRows)} rows that a sheet holds.`,
    fix: 'Ask for shorter lists, or for CSV.',
  });
}
