/** The name that was most likely meant, if any is near enough to suggest. */
export function nearestName(typed: string, names: Iterable<string>): string | undefined {
  const wanted = squeeze(typed);
  let nearest: string | undefined;
  let least = Math.max(1, Math.ceil(wanted.length / 3)) + 0.5;
  for (const name of [...names].sort()) {
    const known = squeeze(name);
    const isPart = Math.min(known.length, wanted.length) >= 3 && (known.includes(wanted) || wanted.includes(known));
    const distance = Math.min(editDistance(wanted, known), isPart ? 1.25 : Infinity);
    if (distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

function squeeze(name: string): string {
  return name
    .slice(0, 64)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** Swapping two neighbours counts as one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    rows.push([i]);
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      rows[i][j] = Math.min(
        replaced,
        rows[i - 1][j] + 1,
        rows[i][j - 1] + 1,
        isSwap ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[a.length][b.length];
}
