/** Each sign, with the currencies that it may stand for and their other spellings. */
const CURRENCIES: Record<string, Record<string, string>> = {
  $: { USD: 'us$', CAD: 'c$ ca$', AUD: 'a$ au$', NZD: 'nz$', SGD: 's$', HKD: 'hk$', MXN: 'mx$', '': 'dollar dollars' },
  '€': { EUR: 'euro euros' },
  '£': { GBP: '' },
  '¥': { JPY: 'jp¥ 円 yen', CNY: 'cn¥ rmb 元 yuan' },
  '₹': { INR: 'rs rs.' },
  '₩': { KRW: '원' },
  '₽': { RUB: 'руб руб.' },
  '₺': { TRY: 'tl' },
  R$: { BRL: '' },
  kr: { SEK: '', NOK: '', DKK: '', '': 'kr.' },
  zł: { PLN: '' },
  kč: { CZK: '' },
  CHF: { CHF: '' },
  HUF: { HUF: '' },
  ZAR: { ZAR: '' },
};

/** By spelling in lower case: the currency's code, or its sign where that is all that was said. */
const NAMES = new Map<string, string>();
const SIGNS = new Map<string, string>();
for (const [sign, codes] of Object.entries(CURRENCIES)) {
  NAMES.set(sign.toLowerCase(), sign);
  SIGNS.set(sign, sign);
  for (const [code, spellings] of Object.entries(codes)) {
    SIGNS.set(code || sign, sign);
    for (const spelling of `${code} ${spellings}`.split(' ').filter(Boolean))
      NAMES.set(spelling.toLowerCase(), code || sign);
  }
}

const words = [...NAMES.keys()].filter((name) => !/\p{Sc}/u.test(name)).sort((a, b) => b.length - a.length);
/** The source of a regular expression, for the flags `iu`. */
export const CURRENCY = String.raw`[a-z]{0,3}\p{Sc}|${words.join('|').replaceAll('.', '\\.')}`;

export function currencyNamed(spelling: string): string {
  return NAMES.get(spelling.toLowerCase()) ?? spelling.toUpperCase();
}

export function isCurrency(name: string): boolean {
  return SIGNS.has(name) || /\p{Sc}/u.test(name);
}

/** `$` may be `USD` or `CAD`, which are not each other. */
export function mayBeOneCurrency(a: string, b: string): boolean {
  return a === b || SIGNS.get(a) === b || SIGNS.get(b) === a;
}
