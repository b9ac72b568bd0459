import { isVisibleAscii } from './blank.js';

const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|([^]))/g;
const CONTROLS = new Map(Object.entries({ b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }));
const QUOTED = /^u?(["'])([^]*)\1$/;
const NOTHING = /^(?:null|NULL|None|nan|NaN)$/;
const LONE_SURROGATE = /\p{Surrogate}/gu;

/** Arrays as a language prints its own: `array([1, 2], dtype=int8)`, `tensor([1, 2])`, `c("a", "b")`, `('a', 'b')`. */
const PRINTED =
  /^(?:(?:array|tensor)\(\[([^]*)\](?:,\s*\w+=[\w.'":<>]+)*\)|c?\((["'][^]*)\)|c\(([-\d][^]*)\)|\[1\] ("[^]*"))$/;
const NUMPY_SCALAR = /\bnp\.\w{1,12}\(([^()]*)\)/g;
const QUOTED_OR_NUMBER = /\s*('[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d*)?(?!\S))/gy;
const MAY_OPEN = new Set(Array.from('[{(act', (character) => character.charCodeAt(0)));

/** What stands between the brackets of an array, or undefined for any other text. */
export function arrayBody(text: string): string | undefined {
  const first = text.charCodeAt(0);
  if (isVisibleAscii(first) && !MAY_OPEN.has(first)) return undefined;
  const literal = text.trim();
  const brackets = literal.charAt(0) + literal.charAt(literal.length - 1);
  const body =
    brackets === '[]' || brackets === '{}'
      ? literal.slice(1, -1)
      : PRINTED.exec(literal)?.find((part, index) => index > 0 && part !== undefined);
  return body?.includes('np.') ? body.replace(NUMPY_SCALAR, '$1') : body;
}

/**
 * The items of an array as JSON, Python, NumPy, R or Postgres write it: `["a", 1]`, `['a' 'b']`, `{a,"b c"}`.
 * Undefined for any other text. Not JSON.parse, since a number must keep its digits.
 */
export function readArrayLiteral(text: string): string[] | undefined {
  const body = arrayBody(text);
  if (body === undefined) return undefined;
  return (splitAtSpaces(body.trim()) ?? splitAtOuterCommas(body))?.filter((item) => !NOTHING.test(item)).map(unquote);
}

function splitAtSpaces(body: string): string[] | undefined {
  const matches = [...body.matchAll(QUOTED_OR_NUMBER)];
  const isWhole = matches.reduce((length, [match]) => length + match.length, 0) === body.length;
  return isWhole && matches.length > 1 ? matches.map(([, item]) => item) : undefined;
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
