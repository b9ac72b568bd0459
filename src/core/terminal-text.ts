/** Control characters, and those that break a line or turn the direction of what follows. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Users' text as one line that a terminal shows, and does not obey. */
export function terminalText(text: string): string {
  return text.replace(UNSAFE, (unsafe) => NAMED[unsafe] ?? `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `terminalText`, for a message of several lines. */
export function terminalLines(text: string): string {
  return text.split('\n').map(terminalText).join('\n');
}
