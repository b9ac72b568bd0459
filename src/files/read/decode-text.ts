import { isUtf8 } from 'node:buffer';
import { InputError } from '../../core/errors.js';
import type { OnNote } from '../../core/notes.js';
import { joined } from './byte-stream.js';

export interface TextPiece {
  text: string;
  isLast: boolean;
}

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

const PIECE_BYTES = 2 ** 19;
const LF = 0x0a;
const CR = 0x0d;
/** Bytes 0x80 to 0x9F. Node 20's TextDecoder reads Windows-1252 as Latin-1, which has control characters there. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text from UTF-8 or UTF-16 bytes. A line that is not valid UTF-8 is read as Windows-1252. */
export async function* decodeText(
  name: string,
  bytes: AsyncIterable<Buffer>,
  onNote: OnNote,
): AsyncIterable<TextPiece> {
  let encoding: Encoding | undefined;
  let hasNoted = false;
  const decode = (piece: Buffer): string => {
    if (encoding === 'utf-16le') return piece.toString('utf16le');
    if (encoding === 'utf-16be')
      return Buffer.from(piece.subarray(0, piece.length & ~1))
        .swap16()
        .toString('utf16le');
    if (isUtf8(piece)) return piece.toString();
    if (!hasNoted)
      onNote({
        level: 'info',
        code: 'encoding-detected',
        message: `${name} is not UTF-8, so it is read as Windows-1252.`,
      });
    hasNoted = true;
    return decodeByLine(piece);
  };
  // A byte order mark may also start a later line, where files were joined.
  const unmarked = (text: string): string => (text.includes('\ufeff') ? text.replace(/^\ufeff+/gm, '') : text);

  let held: Buffer[] = [];
  let heldBytes = 0;
  for await (const chunk of bytes) {
    held.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes < PIECE_BYTES) continue;
    const all = joined(held);
    encoding ??= findEncoding(name, all);
    const cut = encoding === 'utf-8' ? endOfWholeLines(all) : endOfWholeCharacters(all, encoding);
    yield { text: unmarked(decode(all.subarray(0, cut))), isLast: false };
    held = [all.subarray(cut)];
    heldBytes = all.length - cut;
  }
  const rest = joined(held);
  encoding ??= findEncoding(name, rest);
  // DOS programs end a file with Ctrl-Z.
  const text = unmarked(decode(rest));
  yield { text: text.endsWith('\x1a') ? text.slice(0, -1) : text, isLast: true };
}

function findEncoding(name: string, head: Buffer): Encoding {
  const start = head.toString('hex', 0, 4);
  if (start === 'fffe0000' || start === '0000feff')
    throw new InputError({
      code: 'bad-encoding',
      problem: `${name} is in UTF-32, which cannot be read.`,
      fix: 'Save it as UTF-8.',
    });
  if (start.startsWith('fffe')) return 'utf-16le';
  if (start.startsWith('feff')) return 'utf-16be';
  // With no mark, UTF-16 shows by the zero half of each ASCII character of the first line.
  const sample = head.subarray(0, 256).subarray(0, Math.max(8, head.indexOf(LF) + 1 || Infinity));
  const zeros = [0, 0];
  for (let i = 0; i < sample.length; i++) if (sample[i] === 0) zeros[i % 2]++;
  const [even, odd] = zeros;
  const enough = Math.max(2, sample.length / 16);
  if (odd > enough && odd > even) return 'utf-16le';
  return even > enough && even > odd ? 'utf-16be' : 'utf-8';
}

function endOfWholeLines(bytes: Buffer): number {
  const lineEnd = bytes.lastIndexOf(LF) + 1 || bytes.lastIndexOf(CR) + 1;
  if (lineEnd > bytes.length / 2) return lineEnd;
  let cut = bytes.length - 1;
  while (cut > bytes.length - 4 && (bytes[cut] & 0xc0) === 0x80) cut--;
  return cut;
}

function endOfWholeCharacters(bytes: Buffer, encoding: Encoding): number {
  const cut = bytes.length & ~1;
  const lastUnit = encoding === 'utf-16le' ? bytes.readUInt16LE(cut - 2) : bytes.readUInt16BE(cut - 2);
  return (lastUnit & 0xfc00) === 0xd800 ? cut - 2 : cut;
}

/** By line, so that a file joined from both kinds reads right, and so that row order changes nothing. */
function decodeByLine(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[^\r\n]+/g, (latin1, start: number) => {
    const line = bytes.subarray(start, start + latin1.length);
    if (isUtf8(line)) return line.toString();
    return latin1.replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252[control.charCodeAt(0) - 0x80]);
  });
}
