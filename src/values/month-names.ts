const ENGLISH = 'january february march april may june july august september october november december'.split(' ');
const OTHER_LANGUAGES = ['de', 'fr', 'es', 'pt', 'it', 'nl', 'sv', 'pl', 'tr', 'id', 'ru'];

const english = new Map<string, number>([['sept', 9]]);
ENGLISH.forEach((name, index) => english.set(name, index + 1).set(name.slice(0, 3), index + 1));

let others: Map<string, number> | undefined;

/** Alone, and as they stand in a date, which in some languages is another form. */
function otherNames(): Map<string, number> {
  const names = new Map<string, number>();
  for (const language of OTHER_LANGUAGES) {
    for (const month of ['long', 'short'] as const) {
      for (const day of ['numeric', undefined] as const) {
        const format = new Intl.DateTimeFormat(language, { month, day, timeZone: 'UTC' });
        for (let index = 0; index < 12; index++) {
          const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month')!.value;
          names.set(name.toLowerCase().replace('.', ''), index + 1);
        }
      }
    }
  }
  return names;
}

/** From 1 to 12 for a month's name in lower case, whole or shortened; otherwise NaN. */
export function monthNamed(name: string): number {
  return english.get(name) ?? (others ??= otherNames()).get(name) ?? NaN;
}
