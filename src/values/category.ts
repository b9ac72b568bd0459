const NEEDS_MORE_THAN_LOWER_CASE = /[^ -~]|^ | $| {2}/;

/** The form in which two categories, or two items of lists, are compared. */
export function normaliseCategory(text: string): string {
  if (!NEEDS_MORE_THAN_LOWER_CASE.test(text)) return text.toLowerCase();
  return text.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}
