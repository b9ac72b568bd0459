import { isVisibleAscii } from './blank.js';

const OPEN_BRACKET = 0x5b;
const OPEN_BRACE = 0x7b;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|([^]))/g;
const CONTROLS = new Map(Object.entries({ b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }));
const QUOTED = /^u?(["'])([^]*)\1$/;
const NOTHING = /^(?:null|NULL|None|nan|NaN)$/;
const LONE_SURROGATE = /\p{Surrogate}/gu;

/**
 * The items of an array as JSON, Python or Postgres write it: `["a", 1]`, `['a', 'b']`, `{a,"b c"}`.
 * Undefined for any other text. Not JSON.parse, since a number must keep its digits.
 */
export function readArrayLiteral(text: string): string[] | undefined {
  const first = text.charCodeAt(0);
  if (isVisibleAscii(first) && first !== OPEN_BRACKET && first !== OPEN_BRACE) return undefined;
  const literal = text.trim();
  const brackets = literal.charAt(0) + literal.charAt(literal.length - 1);
  if (brackets !== '[]' && brackets !== '{}') return undefined;
  return splitAtOuterCommas(literal.slice(1, -1))
    ?.filter((item) => !NOTHING.test(item))
    .map(unquote);
}

function splitAtOuterCommas(body: string): string[] | undefined {
  const items: string[] = [];
  let start = 0;
  let depth = 0;
  let quote = '';
  let atItemStart = true;
  for (let at = 0; at < body.length; at++) {
    const character = body[at];
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = '';
    } else if (character === '"' || (character === "'" && atItemStart)) quote = character;
    else if (character === '[' || character === '{') depth++;
    else if (character === ']' || character === '}') depth--;
    else if (character === ',' && depth === 0) {
      items.push(body.slice(start, at).trim());
      start = at + 1;
    }
    if (depth < 0) return undefined;
    // An apostrophe inside a bare word opens no quotation; after Python's `u` prefix it does.
    atItemStart = character === ',' || (atItemStart && (character <= ' ' || character === 'u'));
  }
  if (quote || depth !== 0) return undefined;
  items.push(body.slice(start).trim());
  return items;
}

function unquote(item: string): string {
  const inside = QUOTED.exec(item)?.[2];
  if (inside === undefined) return item;
  if (!inside.includes('\\')) return inside;
  return inside
    .replace(ESCAPE, (_, unit?: string, byte?: string, character: string = '') => {
      const hex = unit ?? byte;
      return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (CONTROLS.get(character) ?? character);
    })
    .replaceAll('\0', '\uFFFD')
    .replace(LONE_SURROGATE, '\uFFFD');
}
