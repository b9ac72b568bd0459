/** A copy moves whole words, so it may read and write this far past a text's end. */
export const COPY_SLACK = 8;

/** Many short texts as UTF-8 in one buffer, to be copied out again and again. */
export class PackedTexts {
  readonly longest: number = 0;
  private readonly offsets: Uint32Array;
  private readonly bytes: DataView;

  constructor(texts: readonly string[]) {
    const offsets = new Uint32Array(texts.length + 1);
    const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);
    for (let i = 0; i < texts.length; i++) {
      const length = isAscii(texts[i]) ? texts[i].length : Buffer.byteLength(texts[i]);
      offsets[i + 1] = offsets[i] + length;
      this.longest = Math.max(this.longest, length);
    }
    const bytes = Buffer.alloc(offsets[texts.length] + COPY_SLACK);
    for (let i = 0; i < texts.length; i += 4096) bytes.write(texts.slice(i, i + 4096).join(''), offsets[i]);
    this.offsets = offsets;
    this.bytes = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Copies a text to `at`, and returns where it ends. */
  copy(index: number, target: DataView, at: number): number {
    const { bytes, offsets } = this;
    const start = offsets[index];
    const length = offsets[index + 1] - start;
    for (let i = 0; i < length; i += 8) {
      target.setInt32(at + i, bytes.getInt32(start + i, true), true);
      target.setInt32(at + i + 4, bytes.getInt32(start + i + 4, true), true);
    }
    return at + length;
  }
}
