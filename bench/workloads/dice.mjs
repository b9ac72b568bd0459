/** Seeded draws. Each row gets dice of its own, so a row is the same in a file of any length. */
export class Dice {
  #state = 0x6a09e667;

  /** Takes any number of 32-bit seeds. */
  constructor(...seeds) {
    for (const seed of seeds) this.#state = this.#next() ^ seed;
    this.#state = this.#next();
  }

  /** A counter, passed through the finaliser of MurmurHash3. */
  #next() {
    this.#state = (this.#state + 0x3c6ef373) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  }

  /** From 0 up to 1. */
  fraction() {
    return this.#next() / 2 ** 32;
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  /** A whole number, both ends included. */
  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** A rank below `size`, by Zipf's law: the second is about half as common as the first. */
  rank(size) {
    return Math.floor(Math.exp(this.fraction() * Math.log(size + 1))) - 1;
  }

  /** Nearly normal: the sum of four even draws. */
  normal(mean, deviation) {
    let sum = 0;
    for (let draw = 0; draw < 4; draw++) sum += this.fraction() - 0.5;
    return mean + sum * Math.sqrt(3) * deviation;
  }

  /** Distinct items of a vocabulary, three in five of them ranked from `home`, so that like rows share more. */
  items(prefix, { vocabulary, count, home = 0 }) {
    const held = new Set();
    while (held.size < count)
      held.add(`${prefix}${((this.chance(0.6) ? home : 0) + this.rank(vocabulary)) % vocabulary}`);
    return [...held].join('|');
  }
}
