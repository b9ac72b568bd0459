import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import type { FastifyRequest } from 'fastify';
import { finished } from 'node:stream/promises';
import { InputError, MatchloomError } from '../../core/errors.js';
import { bodyTooLarge } from '../problems.js';

const MOST_PARTS = 32;

/** A file of a form, in the pieces in which it arrived. Joining them would copy up to the whole body at once. */
export class FormFile {
  constructor(
    readonly name: string,
    readonly pieces: Buffer[],
  ) {}
}

/** Parses `multipart/form-data` as it arrives. */
export function readForm(request: FastifyRequest): Promise<Record<string, string | FormFile>> {
  const { raw, headers, routeOptions } = request;
  const parts = new Map<string, string | FormFile>();
  return new Promise<void>((resolve, reject) => {
    const parser = new Busboy({ headers: headers as BusboyHeaders, limits: { parts: MOST_PARTS } });
    const fail = (error: unknown): void => {
      // The rest is read and dropped, so that the client gets to hear why.
      raw.unpipe(parser).resume();
      reject(error);
    };
    let bytes = 0;
    raw.on('data', (piece: Buffer) => {
      if ((bytes += piece.length) > routeOptions.bodyLimit) fail(bodyTooLarge(request));
    });
    parser.on('field', (name, value) => parts.set(name, value));
    parser.on('file', (name, stream, fileName) => {
      const file = new FormFile(fileName, []);
      parts.set(name, file);
      stream.on('data', (piece: Buffer) => file.pieces.push(piece)).on('error', fail);
    });
    parser.on('partsLimit', () => fail(new Error('It has too many parts.')));
    parser.on('finish', resolve).on('error', fail);
    finished(raw).catch(fail);
    raw.pipe(parser);
  }).then(
    () => Object.fromEntries(parts),
    (cause: unknown) => Promise.reject(cause instanceof MatchloomError ? cause : notAForm(cause)),
  );
}

function notAForm(cause: unknown): InputError {
  return new InputError({
    code: 'bad-body',
    problem: 'The body is not a whole form.',
    fix: 'Send the files again.',
    cause,
  });
}
