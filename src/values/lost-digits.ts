/** A long code as a spreadsheet saves it, such as `5.01235E+12`: most of its digits are gone. */
export function isRoundedCode(text: string): boolean {
  return /^\d(?:[.,]\d{1,5})?E\+(?:1[1-9]|2\d)$/.test(text.trim());
}

/** An array that NumPy or pandas printed with `...` in place of some of its items. */
export function isCutArray(text: string): boolean {
  return /^\s*(?:array\(|tensor\()?\[/.test(text) && /[\s,](?:\.\.\.|…)(?:[\s,\]]|$)|[^\]]\.\.\.$/.test(text);
}

/** What a spreadsheet shows in place of a value. It is no blank, since a wish that was lost must not accept everyone. */
export function isSpreadsheetError(text: string): boolean {
  return /^#(?:VALUE!|REF!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|##+)$/.test(text);
}
