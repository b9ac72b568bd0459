import type { Item } from '../comparators/encoded.js';
import { LimitError } from '../core/errors.js';
import { hashText, mix } from '../core/hash.js';
import { sharedArray, withRoom } from './shared-array.js';

/** A little under what a Map can hold. */
const MOST_VALUES = 16_000_000;

/** Gives codes to the categories or items of one field or rule, alike for both sides. */
export class Vocabulary {
  private readonly codes = new Map<Item, number>();
  private hashesByCode: Int32Array;
  private size: number;

  /** It knows the codes of `host`, which it leaves unchanged, and numbers its own after them. */
  constructor(private readonly host?: Vocabulary) {
    this.size = host?.size ?? 0;
    // Not shared: no thread reads a guest, and dropped shared memory prompts no garbage collection.
    this.hashesByCode = host ? new Int32Array(host.hashes) : sharedArray(Int32Array, 64);
  }

  get hashes(): Int32Array {
    return this.hashesByCode.subarray(0, this.size);
  }

  hashOf(code: number): number {
    return this.hashesByCode[code];
  }

  codeOf(item: Item): number {
    let code = this.host?.codes.get(item) ?? this.codes.get(item);
    if (code === undefined) {
      code = this.size++;
      if (code === MOST_VALUES) {
        throw new LimitError({
          code: 'too-many-values',
          problem: `A field or rule has more than ${MOST_VALUES.toLocaleString('en')} distinct values or items.`,
          fix: 'Leave out a column whose items are nearly all unique: they match nothing.',
        });
      }
      this.codes.set(item, code);
      this.hashesByCode = withRoom(this.hashesByCode, code + 1);
      this.hashesByCode[code] = typeof item === 'number' ? mix(item) : hashText(item, 0);
    }
    return code;
  }
}
