import type { SlicedText } from '../core/column.js';

/** V8 copies a shorter slice of a string. A longer one points into the whole, and keeps it alive. */
const SHORTEST_POINTING_SLICE = 13;

/** The text of one page after another, and its UTF-16 units, which are quicker to scan. */
export class PageText implements SlicedText {
  text = '';
  units = new Uint16Array(0);
  private bytes = Buffer.alloc(0);

  load(text: string): void {
    if (this.units.length < text.length) {
      this.units = new Uint16Array(Math.ceil(1.25 * text.length));
      this.bytes = Buffer.from(this.units.buffer);
    }
    this.bytes.write(text, 'utf16le');
    this.text = text;
  }

  /** A copy, so that a cell does not keep its page, with all the columns that nothing reads. */
  slice(start: number, end: number): string {
    return end - start < SHORTEST_POINTING_SLICE
      ? this.text.slice(start, end)
      : this.bytes.toString('utf16le', 2 * start, 2 * end);
  }
}
