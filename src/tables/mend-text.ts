// With the u flag, a surrogate that is half of a pair does not match.
// oxlint-disable-next-line no-control-regex
const UNSTORABLE = /[\0\ud800-\udfff]/gu;

/** Replaces NUL and lone surrogates, which Postgres cannot store, with U+FFFD. */
export function mendText(text: string): string {
  return text.replace(UNSTORABLE, '\ufffd');
}

export function needsMending(text: string): boolean {
  return text.search(UNSTORABLE) !== -1;
}
