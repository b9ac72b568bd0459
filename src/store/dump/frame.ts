// A *dump* is JSON Lines: a header with the format's version, the lines of each group, and a last line with the checksum
// of all before it. It is stored data: docs/hosting.md describes each kind of line, and every later release must load it.
import { createHash } from 'node:crypto';
import { InputError } from '../../core/errors.js';
import type { Spool } from '../spool.js';

const FORMAT = 'matchloom-dump';
const VERSION = 1;

const NEWLINE = 0x0a;
const LONGEST_HEADER = 1024;
/** Well under the longest string. Only a fit makes a line of more than a few MiB. */
const LONGEST_LINE = 2 ** 28;

/** Puts text between the header and the checksum. A line may come in several pieces. */
export async function* framed(body: AsyncIterable<string>): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  const hashed = (text: string): Buffer => {
    const bytes = Buffer.from(text);
    hash.update(bytes);
    return bytes;
  };
  yield hashed(`${JSON.stringify({ format: FORMAT, version: VERSION })}\n`);
  for await (const text of body) if (text !== '') yield hashed(text);
  yield Buffer.from(`${JSON.stringify({ type: 'end', sha256: hash.digest('hex') })}\n`);
}

/** Adds the lines between header and checksum to `spool`, in pages of whole lines. Throws unless the dump is whole. */
export async function unframe(name: string, bytes: AsyncIterable<Buffer>, spool: Spool): Promise<void> {
  const hash = createHash('sha256');
  let lastLine: Buffer | undefined;
  for await (let page of pagesOfLines(name, bytes)) {
    if (!lastLine) {
      const header = page.subarray(0, page.indexOf(NEWLINE) + 1);
      checkHeader(name, header);
      hash.update(header);
      [page, lastLine] = [page.subarray(header.length), Buffer.alloc(0)];
    }
    if (page.length === 0) continue;
    const cut = page.length > 1 ? page.lastIndexOf(NEWLINE, -2) + 1 : 0;
    const lines = Buffer.concat([lastLine, page.subarray(0, cut)]);
    lastLine = page.subarray(cut);
    hash.update(lines);
    if (lines.length > 0) await spool.add(lines);
  }
  if (!lastLine) throw notADump(name);
  const end = parsed(lastLine);
  if (end?.type !== 'end') throw damagedDump(name, 'it ends before its last line, so it was cut short');
  if (end.sha256 !== hash.digest('hex')) throw damagedDump(name, 'its checksum does not fit, so it was changed');
}

/** Each page ends with a newline. */
async function* pagesOfLines(name: string, bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [held, heldBytes, hasHeader] = [[] as Buffer[], 0, false];
  for await (const chunk of bytes) {
    const cut = chunk.lastIndexOf(NEWLINE) + 1;
    if (cut > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, cut)]);
      [held, heldBytes, hasHeader] = [[], 0, true];
    }
    // A copy, since the source may use its buffer again.
    held.push(Buffer.from(chunk.subarray(cut)));
    heldBytes += chunk.length - cut;
    if (!hasHeader && heldBytes > LONGEST_HEADER) throw notADump(name);
    if (heldBytes > LONGEST_LINE) throw damagedDump(name, 'one of its lines has no end');
  }
  if (heldBytes > 0) yield Buffer.concat([...held, Buffer.of(NEWLINE)]);
}

function checkHeader(name: string, line: Buffer): void {
  const { format, version } = parsed(line) ?? {};
  if (format !== FORMAT || typeof version !== 'number' || version < 1) throw notADump(name);
  if (version <= VERSION) return;
  throw new InputError({
    code: 'dump-too-new',
    problem: `${name} was written by a newer matchloom: its format has version ${version}, and this one reads up to ${VERSION}.`,
    fix: 'Upgrade matchloom. Nothing was stored.',
  });
}

function parsed(line: Buffer): Record<string, unknown> | undefined {
  try {
    return (JSON.parse(line.toString()) as Record<string, unknown> | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function notADump(name: string): InputError {
  return new InputError({
    code: 'not-a-dump',
    problem: `${name} does not start as a matchloom dump does.`,
    fix: 'Give a dump just as it was written. A table of nodes is imported instead.',
  });
}

export function damagedDump(name: string, why: string, cause?: unknown): InputError {
  return new InputError({
    code: 'damaged-dump',
    problem: `${name} is damaged: ${why}.`,
    fix: 'Copy it again, as bytes and not as text, or make a new dump. Nothing was stored.',
    cause,
  });
}
