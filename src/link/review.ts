/** Records this alike are worth a look, whatever was estimated. */
export const STRIKING_LIKENESS = 0.75;

/** How many near misses are listed beside so many links: enough to learn from, and few enough to read. */
export function mostNearMisses(linked: number): number {
  return Math.min(500, Math.max(20, Math.ceil(linked / 10)));
}
