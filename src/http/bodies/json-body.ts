import type { FastifyRequest } from 'fastify';
import { isUtf8 } from 'node:buffer';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { runOnThread } from '../../core/long-work/run-on-thread.js';
import type { App } from '../app.js';
import { HttpError } from '../problems.js';
import scanBody, { type ScannedBody } from './scan-body.js';

/** Room for the largest node with every character escaped. */
export const JSON_BODY_BYTES = 8 * LIMITS.nodeBytes;

/** A longer body could hold the event loop for tens of milliseconds. */
const LONGEST_SCANNED_HERE = 2 ** 17;

const metadataTexts = new WeakMap<FastifyRequest, string | undefined>();

/** Makes a JSON object the one kind of body that routes take, unless they add others. */
export function readJsonBodies(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (request: FastifyRequest, body: Buffer) => {
    const text = checkJsonBytes(request, body)
      .toString()
      .replace(/^\ufeff/, '');
    if (text.trim() === '') return undefined;
    const { domain = '' } = request.params as { domain?: string };
    const { json, metadata }: ScannedBody =
      text.length > LONGEST_SCANNED_HERE
        ? await runOnThread('http/bodies/scan-body.js', text, { domain, caller: {} })
        : scanBody(text);
    metadataTexts.set(request, metadata);
    return JSON.parse(json) as unknown;
  });
}

/** The text of a validated body's `metadata`, in which numbers still have their digits. */
export function metadataText(request: FastifyRequest): string {
  return metadataTexts.get(request)!;
}

export function checkJsonBytes({ headers }: FastifyRequest, body: Buffer): Buffer {
  const encoding = headers['content-encoding'] ?? 'identity';
  if (encoding !== 'identity') {
    throw new HttpError(415, {
      code: 'unsupported-media-type',
      problem: `JSON cannot be sent as ${encoding}.`,
      fix: 'Send it uncompressed.',
    });
  }
  if (isUtf8(body)) return body;
  throw new InputError({ code: 'bad-body', problem: 'The body is not UTF-8.', fix: 'Send JSON as UTF-8.' });
}
