import type { OnNote } from '../core/notes.js';

const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Whether a spreadsheet would run this cell. */
export function isFormula(text: string): boolean {
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text);
}

/** Takes off the apostrophe that written CSV puts before a formula. */
export function unguardFormula(text: string): string {
  return text.startsWith("'") && isFormula(text.slice(1)) ? text.slice(1) : text;
}

/** Semicolons and tabs are quoted too, since some spreadsheets split at them. */
function quoteCsv(text: string): string {
  return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Spells the cells of one CSV file. Unless `verbatim`, it guards what a spreadsheet would run, and says so once. */
export function csvSpeller({ verbatim, onNote }: { verbatim?: boolean; onNote?: OnNote }): (text: string) => string {
  let hasNoted = false;
  return (text) => {
    if (verbatim || !isFormula(text)) return quoteCsv(text);
    if (!hasNoted)
      onNote?.({
        level: 'info',
        code: 'formula-guarded',
        message: `Text that a spreadsheet would run as a formula, such as ${JSON.stringify(text)}, is written with an apostrophe before it.`,
      });
    hasNoted = true;
    return quoteCsv(`'${text}`);
  };
}
