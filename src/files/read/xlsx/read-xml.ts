import { Parser } from 'saxen';
import { LIMITS } from '../../../core/limits.js';
import { decodeText } from '../decode-text.js';
import { rowTooLarge } from '../../../core/limit-errors.js';

/** Escapes can make a value's text several times as long as the value. */
const MAX_VALUE_TEXT = 7 * LIMITS.nodeBytes;
const MAX_DEPTH = 100;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export type Attributes = Partial<Record<string, string>>;

export interface XmlListener {
  /** Tags come without their namespace prefix. */
  open?(tag: string, attributes: () => Attributes): void;
  /** `text` is that of the current string item or cell. A cell's inline string wins over its `v`. */
  close?(tag: string, text: string): void;
}

/** Streams one XML part of a workbook. */
export async function readXml(
  name: string,
  bytes: AsyncIterable<Buffer>,
  listener: XmlListener,
  signal?: AbortSignal,
): Promise<void> {
  let text = '';
  let inValue = false;
  let hasInlineText = false;
  let inPhonetics = false;
  let depth = 0;
  let sinceTag = 0;
  const parser = new Parser()
    .on('openTag', (prefixed, attributes) => {
      const tag = unprefixed(prefixed);
      if (++depth > MAX_DEPTH) throw new Error('its XML is nested too deep');
      if (tag === 'si' || tag === 'c' || tag === 'is') [text, hasInlineText] = ['', tag === 'is'];
      if (tag === 'rPh') inPhonetics = true;
      inValue = (tag === 't' || (tag === 'v' && !hasInlineText)) && !inPhonetics;
      sinceTag = 0;
      listener.open?.(tag, attributes);
    })
    .on('text', (escaped) => {
      if (inValue) text += unescapeXml(escaped);
    })
    .on('cdata', (plain) => {
      if (inValue) text += plain;
    })
    .on('closeTag', (prefixed) => {
      const tag = unprefixed(prefixed);
      if (tag === 'rPh') inPhonetics = false;
      inValue = false;
      depth--;
      listener.close?.(tag, text);
    });
  for await (const piece of decodeText(name, bytes, { signal })) {
    sinceTag += piece.text.length;
    parser.write(piece.text);
    if (Math.max(sinceTag, text.length) > MAX_VALUE_TEXT) throw rowTooLarge(`${name}: a cell`);
  }
  parser.end();
}

/** Also undoes `_x000D_`, which is how a workbook writes control characters. saxen's own decoder breaks emoji. */
export function unescapeXml(text: string): string {
  if (!/[&\r]|_x/.test(text)) return text;
  return text
    .replace(/&(?:#(x?[\da-f]+)|(amp|lt|gt|quot|apos));/gi, (whole, code?: string, entity = '') =>
      code === undefined ? (ENTITIES[entity as string] ?? whole) : String.fromCodePoint(Number(`0${code}`)),
    )
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/\r\n?/g, '\n');
}

export function isTrue(text: string | undefined): boolean {
  return text === '1' || text === 'true';
}

function unprefixed(tag: string): string {
  return tag.length > 2 ? tag.slice(tag.indexOf(':') + 1) : tag;
}
