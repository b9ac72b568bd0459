/** A long code as a spreadsheet saves it, such as `5.01235E+12`: most of its digits are gone. */
export function isRoundedCode(text: string): boolean {
  return /^\d(?:[.,]\d{1,5})?E\+(?:1[1-9]|2\d)$/.test(text.trim());
}

/** An array that NumPy or pandas printed with `...` in place of some of its items. */
export function isCutArray(text: string): boolean {
  return /^\s*(?:array\(|tensor\()?\[/.test(text) && /[\s,](?:\.\.\.|…)(?:[\s,\]]|$)|[^\]]\.\.\.$/.test(text);
}
