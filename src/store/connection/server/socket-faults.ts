import { MatchloomError } from '../../../core/errors.js';
import { explainFault, sqlState, UnreachableError } from '../faults.js';

/** The server has neither answered nor hung up. */
export class Silence extends Error {
  constructor(seconds: number) {
    super(`it has not answered for ${seconds} s`);
  }
}

/** Why a connection could not be made. */
export function refusal(place: string, error: unknown): MatchloomError {
  if (error instanceof MatchloomError) return error;
  const reason = reasonOf(error);
  const refused = (fix: string): MatchloomError =>
    new MatchloomError({
      code: 'login-refused',
      problem: `Cannot connect to the database at ${place}: ${reason}.`,
      fix,
    });

  if (lacksTls(error))
    return refused('Turn TLS on at the server, or put sslmode=prefer or sslmode=disable in its URL.');
  if (/certificate/i.test(reason) && !sqlState(error))
    return refused(
      "In its URL, name the file of the certificate's authority as sslrootcert=FILE, and the host as the certificate does.",
    );
  if (/^(28|3D|42501)/.test(sqlState(error) ?? '') || /password/.test(reason))
    return refused('Check the user, the password and the name of the database in its URL.');
  const fix =
    sqlState(error) === '53300'
      ? "Lower the setting connections, or raise the server's max_connections."
      : 'Check that the server is running, and that the database URL names it.';
  const problem = `Cannot reach the database at ${place}: ${reason}.`;
  return new UnreachableError({ code: 'database-unreachable', problem, fix, cause: error });
}

/** Why a connection ended. */
export function loss(place: string, error: unknown): MatchloomError {
  const explained = explainFault(error);
  if (explained instanceof MatchloomError) return explained;
  return new UnreachableError({
    code: 'database-unreachable',
    problem: `Lost the connection to the database at ${place}: ${reasonOf(error)}.`,
    fix: 'Check that the server is running, and try again.',
    cause: error,
  });
}

/** After these states a session is over, or of no use. An error without a state is the socket's, unless it is a bug. */
export function endsConnection(error: unknown): boolean {
  const state = sqlState(error);
  return state ? /^(08|57P|25P0[34])/.test(state) : !(error instanceof TypeError || error instanceof RangeError);
}

export function lacksTls(error: unknown): boolean {
  return reasonOf(error) === 'The server does not support SSL connections';
}

function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
