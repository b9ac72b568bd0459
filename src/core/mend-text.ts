/// <reference lib="es2024.string" />

/** Replaces NUL and lone surrogates, which Postgres cannot store, with U+FFFD. */
export function mendText(text: string): string {
  return needsMending(text) ? text.toWellFormed().replaceAll('\0', '\ufffd') : text;
}

export function needsMending(text: string): boolean {
  return text.includes('\0') || !text.isWellFormed();
}
