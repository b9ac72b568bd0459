import { digitOf, type Hash } from './hashes.js';

/** True matches that no table has reached yet: `owners[i]` lists `partners[i]`. */
export interface Misses {
  owners: Int32Array;
  partners: Int32Array;
}

/**
 * Orders hashes so that a table reaches what earlier ones missed. Next is always the hash that parts the fewest of the
 * pairs still together, for how well it parts strangers.
 */
export function rankHashes(hashes: readonly Hash[], { owners, partners }: Misses): Hash[] {
  const count = owners.length;
  const [mine, theirs] = [new Int32Array(count), new Int32Array(count)];
  const unranked = hashes.map((hash) => {
    hash('mine')(owners, mine);
    hash('theirs')(partners, theirs);
    const keeps = Uint8Array.from(mine, (own, pair) => Number(digitOf(own) === digitOf(theirs[pair])));
    // Another owner's partner stands in for a stranger.
    const strangers = mine.filter(
      (own, pair) => digitOf(own) === digitOf(theirs[(pair + (count >> 1)) % count]),
    ).length;
    return { hash, keeps, parting: Math.log((count + 1) / (strangers + 1)) };
  });

  const ranked: Hash[] = [];
  let together = [...owners.keys()];
  while (unranked.length > 0) {
    const losses = unranked.map(({ keeps, parting }) => {
      const kept = together.reduce((sum, pair) => sum + keeps[pair], 0);
      return -Math.log((kept + 1) / (together.length + 2)) / parting;
    });
    const [{ hash, keeps }] = unranked.splice(losses.indexOf(Math.min(...losses)), 1);
    ranked.push(hash);
    together = together.filter((pair) => keeps[pair]);
  }
  return ranked;
}
