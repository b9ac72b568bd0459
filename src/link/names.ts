const WHOLE_NUMBER = /^\d+$/;
/** What marks a name as given in the second run, the third, and so on. A spreadsheet would read `7-2` as a date. */
const RUN_MARK = /~(\d{1,9})$/;

/** Whole numbers by their value, and then all other ids as text. */
export function compareIds(a: string, b: string): number {
  const [isNumber, isOtherNumber] = [WHOLE_NUMBER.test(a), WHOLE_NUMBER.test(b)];
  if (isNumber !== isOtherNumber) return isNumber ? -1 : 1;
  const [one, other] = isNumber && a.length !== b.length ? [BigInt(a), BigInt(b)] : [a, b];
  return one < other ? -1 : one > other ? 1 : a.length - b.length;
}

export interface UnnamedCluster {
  leastId: string;
  /** Those of the earlier clusters that it holds rows of. */
  earlierNames: string[];
}

export interface Earlier {
  names: ReadonlySet<string>;
  /** Whether the file has an id that the earlier one had too. */
  reusesIds: boolean;
}

/** The clusters must come in the order of their least ids. */
export function nameClusters(clusters: UnnamedCluster[], earlier?: Earlier): { name: string; inherited: number }[] {
  if (!earlier) return clusters.map(({ leastId }) => ({ name: leastId, inherited: 0 }));
  // Where ids are used again, a new cluster's id may be the name of one that left before the earlier file.
  const isMarked = earlier.reusesIds || clusters.some(({ leastId }) => earlier.names.has(leastId));
  let lastRun = 1;
  for (const name of earlier.names) lastRun = Math.max(lastRun, Number(RUN_MARK.exec(name)?.[1] ?? 1));
  const taken = new Set<string>();
  return clusters.map(({ leastId, earlierNames }) => {
    // A new rule may have split an earlier cluster, and only one part can keep its name.
    const free = earlierNames.filter((name) => !taken.has(name)).sort(compareIds);
    if (free.length > 0) taken.add(free[0]);
    return { name: free[0] ?? (isMarked ? `${leastId}~${lastRun + 1}` : leastId), inherited: free.length };
  });
}
