import { createRequire } from 'node:module';
import type * as Entities from 'entities/decode';

const ENTITY = /&#?\w{1,32};/;
const INLINE = 'a|abbr|b|code|em|font|i|mark|s|small|span|strong|sub|sup|u';
const BLOCK =
  'article|blockquote|body|br|center|dd|div|dl|dt|h[1-6]|head|hr|html|img|li|meta|o:p|ol|p|pre|section|table|tbody|td|th|thead|title|tr|ul';
/** Known tags only, with attributes that have values, so that `<ann@example.org>` and `a<b and c>d` stay. */
const TAG = new RegExp(String.raw`</?(?:(${INLINE})|${BLOCK})(?:\s(?=[^<>=]*=)[^<>]*|\s*/?)>`, 'gi');
const UNSHOWN = /<(script|style)\b[^<>]*>[^<]*<\/\1>|<!--[^<>]*-->/gi;

let entities: typeof Entities | undefined;

/** `Q&amp;A` gives `Q&A`. The table of entities is loaded when the first one is met. */
export function decodeEntities(text: string): string {
  if (!text.includes('&') || !ENTITY.test(text)) return text;
  entities ??= createRequire(import.meta.url)('entities/decode') as typeof Entities;
  return entities.decodeHTMLStrict(text);
}

export function stripTags(text: string): string {
  if (!text.includes('<')) return text;
  return text.replace(UNSHOWN, ' ').replace(TAG, (_, inline?: string) => (inline ? '' : ' '));
}
