import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import {
  type Explanation,
  InputError,
  LimitError,
  MatchloomError,
  NotFoundError,
  TransientError,
} from '../core/errors.js';
import { adviceFor } from './advice.js';
import { ClientLeft } from './app.js';
import type { Problem } from './problem.js';

export const PROBLEM_TYPE = 'application/problem+json';
const LONGEST_DETAIL = 2 ** 16;
/** A sound request that the group's state does not allow. */
const CONFLICTS = new Set<string>(['assignment-running', 'group-exists', 'no-previous-model']);

/** A failure that only HTTP has, with its status. */
export class HttpError extends MatchloomError {
  override readonly name: string = 'HttpError';

  constructor(
    readonly status: number,
    explanation: Explanation,
    readonly headers: Record<string, string> = {},
  ) {
    super(explanation);
  }
}

/** Answers any error with RFC 9457 problem details. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const failure = asHttpError(error, request);
  if (failure.status >= 500) request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed.');
  // The console has controls of its own, and no use for the API's remedies.
  const fix = request.routeOptions.url?.startsWith('/console/') ? failure.fix : adviceFor(failure);
  // Fastify would hang up on a refused body, and a client that is still sending it would never read why.
  reply.removeHeader('connection');
  void reply.code(failure.status).headers(failure.headers).type(PROBLEM_TYPE).send(problemJson(failure, fix));
}

/** Answers what Node could not parse as a request. */
export function answerUnreadableRequest({ code }: { code?: string }, socket: Socket): void {
  if (code === 'ECONNRESET' || !socket.writable) return void socket.destroy();
  const failure = unreadableRequest(code);
  const body = problemJson(failure);
  const head = [
    `HTTP/1.1 ${failure.status} ${STATUS_CODES[failure.status]}`,
    `Content-Type: ${PROBLEM_TYPE}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

function problemJson(failure: HttpError, fix = failure.fix): string {
  const { status, code, problem, details } = failure;
  return JSON.stringify({
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    detail: problem.length > LONGEST_DETAIL ? `${problem.slice(0, LONGEST_DETAIL)}…` : problem,
    fix,
    details,
  } satisfies Problem);
}

function asHttpError(error: unknown, request: FastifyRequest): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof MatchloomError && CONFLICTS.has(error.code)) return new HttpError(409, error);
  if (error instanceof NotFoundError) return new HttpError(404, error);
  if (error instanceof LimitError && hasBody(request)) return new HttpError(413, error);
  if (error instanceof InputError && error.code === 'position-gone') return new HttpError(410, error);
  if (error instanceof InputError) return new HttpError(400, error);
  if (error instanceof ClientLeft)
    return new HttpError(499, { code: 'client-left', problem: 'The client hung up.', fix: 'Ask again.' });
  if (error instanceof TransientError) return transientFailure(error);
  if (error instanceof MatchloomError && request.caller) return new HttpError(503, error);
  return (
    refusalByFastify(error as Partial<FastifyError>, request) ??
    new HttpError(500, { code: 'server-failed', problem: 'The server failed.', fix: 'Its log has the cause.' })
  );
}

function transientFailure(error: TransientError): HttpError {
  const headers = { 'retry-after': '5' };
  if (error.code === 'too-busy') return new HttpError(429, error, headers);
  if (error.code === 'queue-timeout') return new HttpError(503, error, headers);
  // The error's own words may name the database's address, which is for the log alone.
  return new HttpError(
    503,
    { code: error.code, problem: 'The database is not available.', fix: 'Try again shortly.' },
    headers,
  );
}

function hasBody({ headers }: FastifyRequest): boolean {
  return 'transfer-encoding' in headers || Number(headers['content-length']) > 0;
}

function refusalByFastify(error: Partial<FastifyError>, request: FastifyRequest): HttpError | undefined {
  const { code, statusCode = 500, message } = error;
  switch (code) {
    case 'FST_ERR_BAD_URL':
      return new HttpError(400, {
        code: 'bad-request',
        problem: 'The path is not valid percent-encoded UTF-8.',
        fix: 'Encode each name and id as encodeURIComponent does: % is written %25.',
      });
    case 'FST_ERR_CTP_BODY_TOO_LARGE':
      return bodyTooLarge(request);
    case 'FST_ERR_CTP_INVALID_MEDIA_TYPE':
      return new HttpError(415, {
        code: 'unsupported-media-type',
        problem: `This route cannot read a body whose Content-Type is ${request.headers['content-type'] ?? 'missing'}.`,
        fix: 'Send "Content-Type: application/json". Bulk uploads may also be text/csv or application/x-ndjson.',
      });
    default:
      if (statusCode < 400 || statusCode >= 500) return undefined;
      return new HttpError(statusCode, { code: 'bad-request', problem: `${message}.`, fix: 'Correct the request.' });
  }
}

function unreadableRequest(code: string | undefined): HttpError {
  if (code === 'HPE_HEADER_OVERFLOW') {
    return new HttpError(431, {
      code: 'request-too-large',
      problem: 'The URL and headers are too long.',
      fix: 'Shorten them.',
    });
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') {
    return new HttpError(408, {
      code: 'request-timeout',
      problem: 'The request took too long to arrive.',
      fix: 'Send less at a time.',
    });
  }
  return new HttpError(400, {
    code: 'bad-request',
    problem: `The request is not valid HTTP (${code}).`,
    fix: 'Use plain HTTP/1.1, and percent-encode spaces and control characters in the URL.',
  });
}

export function bodyTooLarge(request: FastifyRequest): HttpError {
  return new HttpError(413, {
    code: 'request-too-large',
    problem: `The body is larger than the limit of ${request.routeOptions.bodyLimit / 2 ** 20} MiB for this request.`,
    fix: 'Send it in several requests.',
  });
}
