import { LIMITS } from './limits.js';
import type { Cell } from './cell.js';
import { spellNumber, spellObject } from './json-spelling.js';
import { mendText } from './mend-text.js';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?/y;
/** Some of an array's numbers that are spelled as they are kept, each with its comma. Embeddings are nearly all such. */
const KEPT_NUMBERS = /(?:(?:-(?=[0.]{0,99}[1-9]))?(?:0|[1-9]\d{0,99})(?:\.\d{1,99})?, ?){1,512}/y;
const EXPONENT = /[eE][+-]?\d+/y;
/** Python writes NaN and Infinity, though JSON has neither. */
const WORDS = { true: 'true', false: 'false', null: 'null', NaN: 'null', Infinity: 'null', '-Infinity': 'null' };
const WORD = new RegExp(Object.keys(WORDS).join('|'), 'y');

/** The text is not what was expected at the scanner's position. */
export class JsonSyntaxFault extends Error {}
export class JsonDepthFault extends Error {}

export type OnMember = (key: string, cell: Cell, wasMended: boolean) => void;

/** Reads JSON objects as cells. JSON.parse would round numbers, which may be ids. */
export class JsonScanner {
  at = 0;
  /** How many numbers overflowed, and were read as null. */
  overflows = 0;
  private mended = false;

  constructor(readonly text: string) {}

  /** Skips white space, and gives the next character; `''` at the end. */
  peek(): string {
    const { text } = this;
    for (; this.at < text.length; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code !== 0x20 && code !== 0x0a && code !== 0x0d && code !== 0x09) return text[this.at];
    }
    return '';
  }

  /** Steps over `character` if it is next. */
  take(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.at++;
    return found;
  }

  readObject(onMember: OnMember): void {
    if (!this.take('{')) throw new JsonSyntaxFault('an object such as {"id": "a"}');
    if (this.take('}')) return;
    do {
      const key = this.readKey();
      this.mended = false;
      const cell = this.readCell();
      onMember(key, cell, this.mended);
    } while (this.continues('}'));
  }

  private readCell(): Cell {
    if (this.peek() === '"') return this.readString();
    const json = this.readJson(2);
    return json === 'null' ? '' : { json };
  }

  private readKey(): string {
    if (this.peek() !== '"') throw new JsonSyntaxFault('a key in double quotes');
    const key = this.readString();
    if (!this.take(':')) throw new JsonSyntaxFault('a colon');
    return key;
  }

  private continues(closer: string): boolean {
    if (this.take(',')) return true;
    if (this.take(closer)) return false;
    throw new JsonSyntaxFault(`a comma or ${closer}`);
  }

  private readJson(depth: number): string {
    const first = this.peek();
    if (first === '"') return JSON.stringify(this.readString());
    if (first !== '[' && first !== '{') return this.readScalar();
    if (depth > LIMITS.jsonDepth) throw new JsonDepthFault();
    this.at++;
    return first === '[' ? this.readItems(depth) : this.readMembers(depth);
  }

  private readItems(depth: number): string {
    if (this.take(']')) return '[]';
    const items: string[] = [];
    do {
      const start = this.at;
      while (this.peek() !== '"' && this.skip(KEPT_NUMBERS));
      const numbers = this.text.slice(start, this.at).replace(/\s/g, '');
      items.push(numbers + this.readJson(depth + 1));
    } while (this.continues(']'));
    return `[${items.join(',')}]`;
  }

  private readMembers(depth: number): string {
    if (this.take('}')) return '{}';
    const members = new Map<string, string>();
    do members.set(this.readKey(), this.readJson(depth + 1));
    while (this.continues('}'));
    return spellObject(members);
  }

  private readScalar(): string {
    const start = this.at;
    if (this.skip(NUMBER)) {
      const hasExponent = this.skip(EXPONENT);
      const source = this.text.slice(start, this.at);
      if (!hasExponent && source.length < 300 && (source[0] !== '-' || Number(source) !== 0)) return source;
      const spelt = spellNumber(source);
      if (spelt === undefined) this.overflows++;
      return spelt ?? 'null';
    }
    if (this.skip(WORD)) return WORDS[this.text.slice(start, this.at) as keyof typeof WORDS];
    throw new JsonSyntaxFault('a value');
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const found = pattern.test(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private readString(): string {
    const { text } = this;
    const start = this.at + 1;
    let isPlain = true;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        const value = isPlain ? text.slice(start, at) : this.unescape(text.slice(start, at));
        this.at = at + 1;
        return value;
      }
      if (code === 0x0a) throw new JsonSyntaxFault('a string that ends on its line');
      if (code === BACKSLASH) at++;
      if (code === BACKSLASH || code === 0 || code >= 0xd800) isPlain = false;
    }
    this.at = text.length;
    throw new JsonSyntaxFault('a closing quote');
  }

  private unescape(source: string): string {
    let value: string;
    try {
      // oxlint-disable-next-line no-control-regex
      value = JSON.parse(`"${source.replace(/[\0-\x1f]/g, (raw) => JSON.stringify(raw).slice(1, -1))}"`) as string;
    } catch {
      throw new JsonSyntaxFault('a string with valid escapes (a backslash is written \\\\)');
    }
    const mended = mendText(value);
    if (mended !== value) this.mended = true;
    return mended;
  }
}
