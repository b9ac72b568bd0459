const MOST_FAULTS = 20;

/** All that is wrong at once, as the `problem` of one error. `noun` is plural. */
export function listOfFaults(faults: readonly string[], noun: string): string {
  if (faults.length === 1) return faults[0];
  const more = faults.length > MOST_FAULTS ? [`and ${faults.length - MOST_FAULTS} more.`] : [];
  return [`${faults.length} ${noun}:`, ...faults.slice(0, MOST_FAULTS), ...more].join('\n  ');
}
