import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { OnNote } from '../../core/notes.js';
import { cellText } from '../../core/cell.js';
import type { TextPiece } from './decode-text.js';
import { JsonDepthFault, JsonScanner, JsonSyntaxFault } from '../../core/json-scanner.js';
import { nestedTooDeep, rowTooLarge } from '../../core/limit-errors.js';
import type { Table } from '../../core/table.js';
import { inSlices } from '../../core/long-work/steps.js';
import type { GridOptions } from './grid/grid.js';
import { joinSpellings } from '../../core/join-spellings.js';
import { TableBuilder } from './table-builder.js';

/** Escapes can make a row's text six times as long as its values. */
const MAX_ROW_TEXT = 7 * LIMITS.nodeBytes;
/** A fault this near the end of a piece may be only a word or a number cut in two. */
const CUT_TOKEN_LENGTH = 10;

/** A page of nodes as the HTTP API gives it, around its array. Pages may follow each other. */
const NEXT = String.raw`"next"\s*:\s*(?:null|"[^"]*")`;
const PAGE_START = new RegExp(String.raw`\{\s*(?:${NEXT}\s*,\s*)?"nodes"\s*:\s*\[(?=\s*[{\]])`, 'y');
const PAGE_END = new RegExp(String.raw`(?:,\s*${NEXT}\s*)?\}`, 'y');
/** Longer than either, with the longest cursor. */
const PAGE_EDGE_LENGTH = 2000;

/** Reads a JSON array of objects, pages of them, or JSON Lines. `rest` is the text after `first`. */
export async function readJson(
  name: string,
  first: TextPiece,
  rest: AsyncIterable<TextPiece>,
  options: GridOptions,
): Promise<Table> {
  const table = new TableBuilder(name, options.holdsLists);
  const reader = new JsonReader(table, options.onNote);
  reader.read(first);
  for await (const piece of rest) reader.read(piece);
  await inSlices(joinSpellings(table), options.signal);
  return table;
}

class JsonReader {
  private expecting: 'start' | 'line' | 'item' | 'comma' | 'end' | 'page end' = 'start';
  private isPage = false;
  private unread = '';
  private line = 1;
  /** Where `line` ends in the current text. */
  private nextLineEnd = -1;
  private hasOverflowed = false;

  constructor(
    private readonly table: TableBuilder,
    private readonly onNote: OnNote,
  ) {}

  read({ text, isLast }: TextPiece): void {
    const scanner = new JsonScanner(this.unread === '' ? text : [this.unread, text].join(''));
    this.nextLineEnd = scanner.text.indexOf('\n');
    let start = 0;
    try {
      while (scanner.peek() !== '' && (isLast || !this.mayBeCutAtEdge(scanner))) {
        this.step(scanner, (start = scanner.at));
      }
      start = scanner.at;
      if (isLast && (this.expecting === 'item' || this.expecting === 'comma')) throw new JsonSyntaxFault('a closing ]');
      if (isLast && this.expecting === 'page end') throw new JsonSyntaxFault('a closing }');
    } catch (error) {
      const mayGoOn =
        !isLast && error instanceof JsonSyntaxFault && scanner.text.length - scanner.at < CUT_TOKEN_LENGTH;
      if (!mayGoOn) throw this.explain(error, scanner);
    }
    if (isLast) this.refuseWrappedRows();
    const line = this.lineAt(scanner, start);
    this.unread = scanner.text.slice(start);
    if (this.unread.length > MAX_ROW_TEXT) throw rowTooLarge(`${this.table.name}: the row on line ${line}`);
  }

  private mayBeCutAtEdge({ text, at }: JsonScanner): boolean {
    return (this.expecting === 'start' || this.expecting === 'page end') && text.length - at < PAGE_EDGE_LENGTH;
  }

  private step(scanner: JsonScanner, start: number): void {
    if (this.expecting === 'start' && skip(scanner, PAGE_START)) [this.expecting, this.isPage] = ['item', true];
    else if (this.expecting === 'start' && this.isPage) throw new JsonSyntaxFault('another page of nodes');
    else if (this.expecting === 'start') this.expecting = scanner.take('[') ? 'item' : 'line';
    else if (this.expecting === 'page end' && !skip(scanner, PAGE_END)) throw new JsonSyntaxFault('a closing }');
    else if (this.expecting === 'page end') this.expecting = 'start';
    else if (this.expecting === 'end') throw new JsonSyntaxFault('nothing after the array');
    else if (this.expecting !== 'line' && scanner.take(']')) this.expecting = this.isPage ? 'page end' : 'end';
    else if (this.expecting === 'comma') {
      if (!scanner.take(',')) throw new JsonSyntaxFault('a comma or ]');
      this.expecting = 'item';
    } else {
      this.addRow(scanner, this.lineAt(scanner, start));
      if (this.expecting === 'item') this.expecting = 'comma';
    }
  }

  private addRow(scanner: JsonScanner, line: number): void {
    const { table } = this;
    let length = 0;
    // A row cut by the end of a piece is read again whole, which sets the same cells again.
    scanner.readObject((key, cell, wasMended) => {
      if (scanner.at === scanner.text.length) return;
      length += cellText(cell).length;
      table.set(table.columnFor(key), cell, wasMended);
    });
    if (length > 0) table.endRow(line, length);
    if (scanner.overflows > 0 && !this.hasOverflowed) {
      this.hasOverflowed = true;
      const message = `${table.name}: line ${line} has a number too large to hold. Such numbers are missing.`;
      this.onNote({ level: 'warning', code: 'number-too-large', message });
    }
  }

  /** An API's answer such as {"data": [...]} would be a table of one row. */
  private refuseWrappedRows(): void {
    const { name, size, columns } = this.table;
    if (size !== 1 || this.expecting !== 'line' || [...columns.keys()].some((key) => /id$/i.test(key))) return;
    const wrapper = [...columns].find(([, column]) => cellText(column.get(0)).startsWith('[{'));
    if (wrapper)
      throw new InputError({
        code: 'bad-json',
        problem: `${name} is one object, with its rows inside the key "${wrapper[0]}".`,
        fix: 'Give that array alone, or one object on each line.',
      });
  }

  /** Positions must be asked for in order. */
  private lineAt({ text }: JsonScanner, position: number): number {
    for (; this.nextLineEnd !== -1 && this.nextLineEnd < position; this.line++)
      this.nextLineEnd = text.indexOf('\n', this.nextLineEnd + 1);
    return this.line;
  }

  private explain(error: unknown, scanner: JsonScanner): unknown {
    const rowLine = this.line;
    const place = `${this.table.name}: line ${this.lineAt(scanner, scanner.at)}`;
    if (error instanceof JsonDepthFault) return nestedTooDeep(place);
    if (!(error instanceof JsonSyntaxFault)) return error;
    const found = /^.{1,30}/.exec(scanner.text.slice(scanner.at, scanner.at + 30))?.[0];
    const within = rowLine === this.line ? '' : `, after the row that starts on line ${rowLine},`;
    return new InputError({
      code: 'bad-json',
      problem: `${place}${within} should have ${error.message}, but ${found ? `has: ${found}` : 'the text ends.'}`,
      fix: 'Give a JSON array of objects, or one object on each line.',
    });
  }
}

function skip(scanner: JsonScanner, pattern: RegExp): boolean {
  pattern.lastIndex = scanner.at;
  if (!pattern.test(scanner.text)) return false;
  scanner.at = pattern.lastIndex;
  return true;
}
