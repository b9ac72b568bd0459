import type { FastifyRequest } from 'fastify';
import { isUtf8 } from 'node:buffer';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { type Cell, cellText } from '../../core/cell.js';
import { JsonDepthFault, JsonScanner, JsonSyntaxFault } from '../../core/json-scanner.js';
import { nestedTooDeep } from '../../core/limit-errors.js';
import type { App } from '../app.js';
import { HttpError } from '../problems.js';

/** Room for the largest node with every character escaped. Such a body is parsed in one go, unlike a bulk upload. */
export const JSON_BODY_BYTES = 8 * LIMITS.nodeBytes;

const metadataCells = new WeakMap<FastifyRequest, Cell>();

/** Makes a JSON object the one kind of body that routes take, unless they add others. */
export function readJsonBodies(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (request: FastifyRequest, body: Buffer) => {
    const text = jsonText(request, body);
    return text.trim() === '' ? undefined : parseObject(request, text);
  });
}

/** The text of a validated body's `metadata`, in which numbers still have their digits. */
export function metadataText(request: FastifyRequest): string {
  return cellText(metadataCells.get(request)!);
}

export function jsonText({ headers }: FastifyRequest, body: Buffer): string {
  const encoding = headers['content-encoding'] ?? 'identity';
  if (encoding !== 'identity') {
    throw new HttpError(415, {
      code: 'unsupported-media-type',
      problem: `JSON cannot be sent as ${encoding}.`,
      fix: 'Send it uncompressed.',
    });
  }
  if (isUtf8(body)) return body.toString().replace(/^\ufeff/, '');
  throw new InputError({ code: 'bad-body', problem: 'The body is not UTF-8.', fix: 'Send JSON as UTF-8.' });
}

/** Turns what a scanner throws into an error that names the place. */
export function explainScanFault(error: unknown, { text, at }: JsonScanner): unknown {
  if (error instanceof JsonDepthFault) return nestedTooDeep('The body');
  if (!(error instanceof JsonSyntaxFault)) return error;
  let line = 1;
  let lineStart = 0;
  for (let end; (end = text.indexOf('\n', lineStart)) !== -1 && end < at; lineStart = end + 1) line++;
  return notJson(`line ${line}, column ${at - lineStart + 1} should have ${error.message}`);
}

function parseObject(request: FastifyRequest, text: string): unknown {
  const scanner = new JsonScanner(text);
  try {
    scanner.readObject((key, cell) => key === 'metadata' && metadataCells.set(request, cell));
    if (scanner.peek() !== '') throw new JsonSyntaxFault('nothing more');
    return JSON.parse(text);
  } catch (error) {
    throw error instanceof SyntaxError ? notJson(error.message) : explainScanFault(error, scanner);
  }
}

function notJson(cause: string): InputError {
  return new InputError({
    code: 'bad-body',
    problem: `The body is not the JSON that is expected: ${cause}.`,
    fix: 'Correct it there. JSON allows no comments and no comma after the last item.',
  });
}
