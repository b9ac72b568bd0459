const WORD_BYTES = 8;
/** A copy moves whole words, so it may write this far past a text's end. */
export const COPY_SLACK = WORD_BYTES;

/**
 * Many short texts as UTF-8, to be copied out again and again. They travel as floats, which carry any eight bytes
 * unchanged but those of a NaN; valid UTF-8 cannot spell one.
 */
export class PackedTexts {
  readonly longest: number = 0;
  private readonly lengths: Int32Array;
  /** The first word of each text, which is all of a short id, and is found with one look-up. */
  private readonly heads: Float64Array;
  private readonly starts: Uint32Array;
  private readonly bytes: DataView;

  constructor(texts: readonly string[]) {
    this.lengths = new Int32Array(texts.length);
    this.starts = new Uint32Array(texts.length + 1);
    for (let i = 0; i < texts.length; i++) {
      this.lengths[i] = /^[ -~]*$/.test(texts[i]) ? texts[i].length : Buffer.byteLength(texts[i]);
      this.starts[i + 1] = this.starts[i] + this.lengths[i];
      this.longest = Math.max(this.longest, this.lengths[i]);
    }
    const bytes = Buffer.alloc(this.starts[texts.length] + COPY_SLACK);
    for (let i = 0; i < texts.length; i += 4096) bytes.write(texts.slice(i, i + 4096).join(''), this.starts[i]);
    this.bytes = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.heads = new Float64Array(texts.length);
    for (let i = 0; i < texts.length; i++) this.heads[i] = this.bytes.getFloat64(this.starts[i], true);
  }

  /** Copies a text to `at`, and returns where it ends. */
  copy(index: number, target: DataView, at: number): number {
    const length = this.lengths[index];
    target.setFloat64(at, this.heads[index], true);
    for (let i = WORD_BYTES; i < length; i += WORD_BYTES)
      target.setFloat64(at + i, this.bytes.getFloat64(this.starts[index] + i, true), true);
    return at + length;
  }
}
