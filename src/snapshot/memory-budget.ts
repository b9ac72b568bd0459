import { totalmem } from 'node:os';
import { MatchloomError } from '../core/errors.js';
import { grownLength, type NumberArray, withRoom } from './shared-array.js';

/** What the machine, or its container, has. */
export function machineBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Counts the bytes of a snapshot's arrays before they are taken. One long vector asks for as much in every row. */
export class MemoryBudget {
  private used = 0;

  constructor(private readonly bytes = machineBytes()) {}

  /** As `withRoom`. `noun` says what the array holds. */
  withRoom<T extends NumberArray>(array: T, length: number, noun: string): T {
    if (length <= array.length) return array;
    const needed = this.used + (grownLength(array, length) - array.length) * array.BYTES_PER_ELEMENT;
    if (needed > this.bytes) {
      throw new MatchloomError({
        code: 'out-of-memory',
        problem: `With each node's ${noun}, the nodes need at least ${inMiB(needed)} of memory, and may use ${inMiB(this.bytes)}.`,
        fix: 'Correct any value that is far longer than the rest, leave its field out, or allow more memory.',
      });
    }
    this.used = needed;
    return withRoom(array, length);
  }
}

export function inMiB(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString('en')} MiB`;
}
