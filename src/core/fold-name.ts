/** Alike for names that differ only in letter case, in how an accent is encoded, or by characters of no width. */
export function foldName(name: string): string {
  return name
    .replace(/\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase();
}
