import { cellText } from '../core/cell.js';
import { categories, normaliseCategory } from './category.js';
import type { Tally } from './tally.js';

const YES = categories(
  '1|y|yes|t|true|on|checked|x|✓|✔|☑|✅',
  'ja|wahr|waar|oui|vrai|sí|si|sì|verdadero|vero|sim|verdadeiro|tak|prawda|evet|doğru|ya|kyllä|igen|ano',
  'да|истина|так|ναι|نعم|بله|כן|हाँ|हां|是|是的|有|はい|예|네|ใช่|có',
);
const NO = categories(
  '0|n|no|f|false|off|unchecked|✗|✘|☐|❌',
  'nein|nee|nej|nei|falsch|onwaar|non|faux|falso|não|nao|nie|fałsz|hayır|yanlış|tidak|ei|nem|ne',
  'нет|ложь|ні|όχι|لا|خیر|לא|नहीं|否|不是|没有|いいえ|아니요|아니오|ไม่|không',
);
const LONGEST_SPELLING = 24;
const MOST_SPELLINGS = 40;
/** Beside such a value, `no`, `ja`, `f` and `1` are codes too. */
const CODE = /^(?:[a-z]{1,3}|[\d.,-]+)$/;

/** Undefined for what is neither. Whether a column's `no` is an answer or Norway is for `holdsYesNo` to say. */
export function readYesNo(text: string): boolean | undefined {
  if (text.length > LONGEST_SPELLING) return undefined;
  const word = normaliseCategory(text).replace(/!$/, '');
  return YES.has(word) ? true : NO.has(word) ? false : undefined;
}

/** Whether the cells are answers of yes or no, perhaps with a "maybe" among them. */
export function holdsYesNo(tally: Tally): boolean {
  if (tally.length > MOST_SPELLINGS) return false;
  const words = [...new Set(tally.map(([cell]) => normaliseCategory(cellText(cell))))];
  const [yeses, noes, others] = [true, false, undefined].map((answer) =>
    words.filter((word) => readYesNo(word) === answer),
  );
  const answers = [...yeses, ...noes];
  if (others.length > answers.length || others.some((word) => CODE.test(word))) return false;
  // `ja` beside `si` are languages, and `f` beside `x` or `n` are genders.
  if (yeses.filter((word) => /^[a-z]{2}$/.test(word)).length > 1) return false;
  if (words.includes('f') && !words.includes('t')) return false;
  return answers.length > 0;
}
