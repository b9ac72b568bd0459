// Postgres's binary COPY format: a header, then for each row a count of fields and each field behind its length.

const HEADER = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const NULL_LENGTH = -1;
const END_OF_ROWS = -1;
const JSONB_VERSION = '\x01';

/** Call `row`, then one method for each field. The method must suit the column's type. */
export class CopyWriter {
  private buffer: Buffer;
  private at = HEADER.length;

  constructor(expectedBytes = 1 << 16) {
    this.buffer = Buffer.allocUnsafeSlow(HEADER.length + expectedBytes + 2);
    HEADER.copy(this.buffer);
  }

  get byteLength(): number {
    return this.at;
  }

  row(fields: number): this {
    this.reserve(2);
    this.at = this.buffer.writeInt16BE(fields, this.at);
    return this;
  }

  integer(value: number): this {
    this.field(4);
    this.at = this.buffer.writeInt32BE(value, this.at);
    return this;
  }

  /** For whole numbers from 0 to 2^53. */
  bigint(value: number): this {
    this.field(8);
    this.buffer.writeUInt32BE(Math.floor(value / 2 ** 32), this.at);
    this.at = this.buffer.writeUInt32BE(value >>> 0, this.at + 4);
    return this;
  }

  double(value: number): this {
    this.field(8);
    this.at = this.buffer.writeDoubleBE(value, this.at);
    return this;
  }

  text(value: string): this {
    this.field(Buffer.byteLength(value));
    this.at += this.buffer.write(value, this.at);
    return this;
  }

  jsonb(json: string): this {
    return this.text(JSONB_VERSION + json);
  }

  uuid(value: string): this {
    return this.bytes(Buffer.from(value.replaceAll('-', ''), 'hex'));
  }

  bytes(value: Uint8Array): this {
    this.field(value.length);
    this.buffer.set(value, this.at);
    this.at += value.length;
    return this;
  }

  finish(): Buffer {
    return this.row(END_OF_ROWS).buffer.subarray(0, this.at);
  }

  private field(length: number): void {
    this.reserve(4 + length);
    this.at = this.buffer.writeInt32BE(length, this.at);
  }

  private reserve(bytes: number): void {
    if (this.at + bytes <= this.buffer.length) return;
    const grown = Buffer.allocUnsafeSlow(2 * (this.at + bytes));
    this.buffer.copy(grown, 0, 0, this.at);
    this.buffer = grown;
  }
}

/** While `nextRow` is true, call one method for each field, in order. */
export class CopyReader {
  private at = HEADER.length;

  constructor(private readonly buffer: Buffer) {}

  nextRow(): boolean {
    this.at += 2;
    return this.buffer.readInt16BE(this.at - 2) !== END_OF_ROWS;
  }

  /** Passes over the next field if it is null, and says whether it was. */
  skipNull(): boolean {
    if (this.buffer.readInt32BE(this.at) !== NULL_LENGTH) return false;
    this.at += 4;
    return true;
  }

  boolean(): boolean {
    return this.buffer[this.field()] !== 0;
  }

  integer(): number {
    return this.buffer.readInt32BE(this.field());
  }

  double(): number {
    return this.buffer.readDoubleBE(this.field());
  }

  text(): string {
    return this.buffer.toString('utf8', this.field(), this.at);
  }

  bytes(): Buffer {
    return this.buffer.subarray(this.field(), this.at);
  }

  /** Moves past the next field, and gives the place where its value starts. */
  private field(): number {
    const start = this.at + 4;
    this.at = start + this.buffer.readInt32BE(this.at);
    return start;
  }
}
