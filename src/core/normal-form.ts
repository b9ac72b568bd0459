/** No language stacks this many. The two half-width sound marks become combining ones under NFKC. */
const STACKED_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/** `normalize` in linear time. It sorts stacked marks in quadratic time, so those past the thirtieth are dropped. */
export function normalForm(text: string, form: 'NFC' | 'NFKC' | 'NFKD'): string {
  return text.replace(STACKED_MARKS, '$1').normalize(form);
}
