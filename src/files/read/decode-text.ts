import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { InputError } from '../../core/errors.js';
import { giveWay } from '../../core/long-work/steps.js';
import type { Note, OnNote } from '../../core/notes.js';
import { inBlocks } from './byte-stream.js';

/** Every line of it ends in LF, however the file ended its lines. */
export interface TextPiece {
  text: string;
  isLast: boolean;
}

export interface DecodeOptions {
  encoding?: string;
  onNote?: OnNote;
  signal?: AbortSignal;
}

/** Other one-byte code pages would be found in Western files too, so they must be named. */
const DETECTED = ['utf-8', 'utf-16', 'windows-1252', 'cp932', 'gb18030', 'cp949', 'big5hkscs'];
/** Little enough to be parsed in a few dozen milliseconds. */
const PIECE_LENGTH = 2 ** 18;
const MANY_LINES = 1000;

/** The text of a file, with a turn for the event loop after each piece. */
export async function* decodeText(
  name: string,
  bytes: AsyncIterable<Buffer>,
  options: DecodeOptions,
): AsyncGenerator<TextPiece> {
  let text = '';
  for await (const block of decodeBlocks(name, bytes, options)) {
    // A byte order mark may also start a later line, where files were joined.
    for (text += block.includes('\ufeff') ? block.replace(/^\ufeff+/gm, '') : block; text.length > PIECE_LENGTH;) {
      const cut = PIECE_LENGTH - (/[\r\ud800-\udbff]/.test(text[PIECE_LENGTH - 1]) ? 1 : 0);
      yield { text: withLineFeeds(text.slice(0, cut)), isLast: false };
      text = text.slice(cut);
      await giveWay(options.signal);
    }
  }
  // DOS programs end a file with Ctrl-Z.
  yield { text: withLineFeeds(text.endsWith('\x1a') ? text.slice(0, -1) : text), isLast: true };
}

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** ASCII reads alike in all that is detected, so the first block that holds more settles the encoding. */
async function* decodeBlocks(
  name: string,
  bytes: AsyncIterable<Buffer>,
  { encoding: named, onNote }: DecodeOptions,
): AsyncGenerator<string> {
  if (named !== undefined && !iconv.encodingExists(named))
    throw badEncoding(`There is no encoding called ${JSON.stringify(named)}.`);
  let encoding: string | undefined;
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let line = 1;
  for await (const block of inBlocks(bytes)) {
    const isFirst = !encoding && (named !== undefined || !isAscii(block));
    if (isFirst) decoder = iconv.getDecoder((encoding = await encodingOf(name, block, named)) as iconv.Encoding);
    await giveWay();
    const text = decoder?.write(block) ?? block.toString('latin1');
    const isGuess = named === undefined && encoding !== undefined && !/^utf/i.test(encoding);

    const fault = encoding ? firstFault(text, block, encoding) : -1;
    if (fault !== -1) throw undecodable(name, line + lineEndsIn(text.slice(0, fault)), encoding!);
    if (isGuess) refuseUtf8Lines(name, block, line, encoding!);
    if (isGuess && isFirst) onNote?.(guessNote(name, encoding!, text));
    line += lineEndsIn(text);
    yield text;
  }
  if (decoder?.end()) throw undecodable(name, line, encoding!);
}

/** One name serves all the files of a call, so it leaves alone those that are plainly UTF-8. */
async function encodingOf(name: string, block: Buffer, named: string | undefined): Promise<string> {
  if (isUtf8(block) && !isAscii(block) && !(named && block.includes(0))) return 'UTF-8';
  const encoding =
    named ??
    (await import('jschardet')).chardet.detect(block, { maxBytes: block.length, includeEncodings: DETECTED }).encoding;
  if (encoding) return encoding;
  throw badEncoding(`${name} is not text in any encoding that can be detected.`);
}

/** Where the decoder met bytes that it could not read, or -1. Unicode may also hold U+FFFD as a character. */
function firstFault(text: string, block: Buffer, encoding: string): number {
  if (/^(?:utf|ucs)-?(?:16|2)/i.test(encoding)) return text.isWellFormed() ? -1 : text.search(/\p{Surrogate}/u);
  return /^utf-?8$/i.test(encoding) && isUtf8(block) ? -1 : text.indexOf('\ufffd');
}

/** Western text is almost never valid UTF-8 by chance. A short line in a two-byte encoding is, now and then. */
function refuseUtf8Lines(name: string, block: Buffer, firstLine: number, encoding: string): void {
  const lines = block.toString('latin1').split(/\r\n?|\n/);
  const sign =
    encoding === 'Windows-1252'
      ? /[\xc2-\xf4][\x80-\xbf]/
      : new RegExp(`(?:[\xe3-\xed][\x80-\xbf]{2}.*?){${lines.length < MANY_LINES ? 2 : 4}}`);
  const at = lines.findIndex((line) => isUtf8(Buffer.from(line, 'latin1')) && sign.test(line));
  if (at !== -1)
    throw badEncoding(`${name} mixes encodings: line ${firstLine + at} is UTF-8, but other lines are not.`);
}

function guessNote(name: string, encoding: string, text: string): Note {
  const at = text.search(/\P{ASCII}/u);
  const word =
    /\p{L}*$/u.exec(text.slice(Math.max(0, at - 15), at))![0] + /^.\p{L}{0,15}/u.exec(text.slice(at, at + 40))?.[0];
  return {
    level: 'warning',
    code: 'encoding-detected',
    message: `${name} is not Unicode. It is read as ${encoding}, which gives words such as "${word}".`,
    fix: 'If that is misread, name the encoding.',
  };
}

function lineEndsIn(text: string): number {
  const end = text.includes('\n') ? '\n' : '\r';
  let count = 0;
  for (let at = text.indexOf(end); at !== -1; at = text.indexOf(end, at + 1)) count++;
  return count;
}

function undecodable(name: string, line: number, encoding: string): InputError {
  return badEncoding(
    `${name}: line ${line} has bytes that are not ${encoding}. It may mix encodings, or be in another.`,
  );
}

export function badEncoding(problem: string): InputError {
  return new InputError({
    code: 'bad-encoding',
    problem,
    fix: 'Name its encoding, such as windows-1251, or save it as UTF-8.',
  });
}
