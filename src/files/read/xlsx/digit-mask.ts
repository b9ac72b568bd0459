/** A format that shows a whole number as a code, such as `00000-0000` or `(###) ###-####`. */
export interface DigitMask {
  /** The greatest number that it is for. */
  most: number;
  /** `0` and `#` are places for digits. Any other text stands in quotes. */
  tokens: string[];
}

const TOKEN = /"[^"]*"|\[[^\]]*\]|[\\_*].|./gsu;
const isPlace = (token: string): boolean => token === '0' || token === '#';

/** The masks of a format, or nothing if it shows a quantity. */
export function digitMasks(code: string): DigitMask[] | undefined {
  const masks: DigitMask[] = [{ most: Infinity, tokens: [] }];
  for (const token of code.match(TOKEN) ?? []) {
    const mask = masks.at(-1)!;
    if (token === ';' && mask.most === Infinity) break;
    if (token === ';') masks.push({ most: Infinity, tokens: [] });
    else if (/^[.,/?@eE]$/.test(token)) return undefined;
    else if (/^\[<=\d+\]$/.test(token)) mask.most = Number(token.slice(3, -1));
    else if (isPlace(token) || token.startsWith('"')) mask.tokens.push(token);
    else if (!/^[[_*]/.test(token)) mask.tokens.push(`"${token.replace(/^\\/, '')}"`);
  }
  return masks.every(showsCode) ? masks : undefined;
}

/** It pads with zeros, or parts its digits by more than the spaces between thousands. */
function showsCode({ tokens }: DigitMask): boolean {
  const between = tokens.slice(tokens.findIndex(isPlace), tokens.findLastIndex(isPlace));
  return between.includes('0') || between.some((token) => /[^"#0\s']/.test(token));
}

export function masked(value: number, masks: DigitMask[]): string {
  const { tokens } = masks.find(({ most }) => value <= most) ?? masks[0];
  const first = tokens.findIndex(isPlace);
  const digits = String(value).split('');
  return tokens.reduceRight((text, token, at) => {
    if (!isPlace(token)) return token.slice(1, -1) + text;
    return (digits.splice(at === first ? 0 : -1).join('') || (token === '0' ? '0' : '')) + text;
  }, '');
}
