import type { Item } from '../comparators/encoded.js';
import { hashText, mix } from './hash.js';
import { sharedArray, withRoom } from './shared-array.js';

/** Gives codes to the categories or items of one field or rule, alike for both sides. */
export class Vocabulary {
  private readonly codes = new Map<Item, number>();
  private hashesByCode: Int32Array = sharedArray(Int32Array, 64);

  get hashes(): Int32Array {
    return this.hashesByCode.subarray(0, this.codes.size);
  }

  hashOf(code: number): number {
    return this.hashesByCode[code];
  }

  codeOf(item: Item): number {
    let code = this.codes.get(item);
    if (code === undefined) {
      code = this.codes.size;
      this.codes.set(item, code);
      this.hashesByCode = withRoom(this.hashesByCode, code + 1);
      this.hashesByCode[code] = typeof item === 'number' ? mix(item) : hashText(item, 0);
    }
    return code;
  }
}
