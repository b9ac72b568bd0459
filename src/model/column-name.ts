const JOINED_ID =
  /^(account|client|customer|employee|geo|item|member|object|order|person|product|record|row|student|user)(id)$/;
const ID_WORD = /^(?:id|uid|uuid|guid|identifier) | (?:id|uid|uuid|guid|identifier)$|^(?:id|uid|uuid|guid|identifier)$/;

/** A header as lower-case words: `homeLat`, `HOME_LAT` and `Home lat.` all give `home lat`. */
export function wordsOf(name: string): string {
  const words = name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return (words ?? []).join(' ').replace(JOINED_ID, '$1 $2');
}

/** Whether the header was blank: as the readers here fill it in, or as pandas and R do. */
export function isUnnamed(name: string): boolean {
  return /^(?:\s*|\(column \d+\)|unnamed: ?\d+(?:\.\d+)?|\.\.\.\d+|__index_level_\d+__)$/i.test(name);
}

/** `id`, `host_id`, `Customer ID`, `idUser` and the like. */
export function isIdName(name: string): boolean {
  return ID_WORD.test(wordsOf(name));
}

/** Alphabetical and free of any locale, so that results depend neither on the columns' order nor on the machine. */
export function byName(a: string, b: string): number {
  const [first, second] = a.toLowerCase() === b.toLowerCase() ? [a, b] : [a.toLowerCase(), b.toLowerCase()];
  return first < second ? -1 : Number(first > second);
}
