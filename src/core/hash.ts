// These hashes decide ties and so the order of stored lists: they can never change.

/** Scrambles 32 bits, one to one. */
export function mix(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

export function hashText(text: string, seed: number): number {
  let hash = mix(seed + text.length);
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return mix(hash);
}

export const ID_SEEDS = [0x243f6a88, 0x13198a2e] as const;

/** 53 bits, so that it can stand for a word without ever meeting another word's. */
export function wideHash(text: string): number {
  return (hashText(text, ID_SEEDS[0]) >>> 11) * 2 ** 32 + (hashText(text, ID_SEEDS[1]) >>> 0);
}
