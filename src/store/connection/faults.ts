import type { ErrorCode } from '../../core/codes/codes.js';
import { MatchloomError, TransientError } from '../../core/errors.js';

/** The database cannot be reached, or went away. */
export class UnreachableError extends TransientError {
  override readonly name: string = 'UnreachableError';
}

/** The five characters by which Postgres names an error, such as 23505. It is found behind an explanation too. */
export function sqlState(error: unknown): string | undefined {
  if (error instanceof MatchloomError) return sqlState(error.cause);
  return error instanceof Error && 'severity' in error && 'code' in error ? String(error.code) : undefined;
}

export function isTransient(error: unknown): boolean {
  return error instanceof TransientError;
}

const USE_THE_PRIMARY = 'Connect to the primary server, not to a read-only standby.';

export function readOnlyError(): TransientError {
  return new TransientError({
    code: 'database-read-only',
    problem: 'The database is read-only.',
    fix: USE_THE_PRIMARY,
  });
}

/** The errors that come from the database's circumstances. The first whose state starts so applies. */
const FAULTS: { state: string; code: ErrorCode; fix: string; lasting?: true }[] = [
  { state: '25006', code: 'database-read-only', fix: USE_THE_PRIMARY },
  {
    state: '25P04',
    code: 'database-timeout',
    fix: "Raise transaction_timeout for matchloom's role, or set it to 0, and try again.",
  },
  {
    state: '40',
    code: 'database-busy',
    fix: 'Another transaction wanted the same rows, and this one was rolled back. Try again.',
  },
  {
    state: '42501',
    code: 'database-refused',
    fix: 'Connect as the role that owns the schema matchloom; to make that schema, it needs CREATE on the database.',
    lasting: true,
  },
  { state: '53100', code: 'disk-full', fix: "Free some space on the database's disk, and try again." },
  { state: '53200', code: 'database-refused', fix: 'Give the database more memory, and try again.' },
  { state: '53', code: 'database-refused', fix: 'Raise that limit of the database, and try again.' },
  {
    state: '55P03',
    code: 'database-busy',
    fix: "Try again when the transaction that holds the lock has ended, or raise the setting lockTimeout, and any lock_timeout of matchloom's role.",
  },
  {
    state: '57014',
    code: 'database-timeout',
    fix: "Try again, or raise the setting statementTimeout, and any statement_timeout of matchloom's role.",
  },
  { state: '58', code: 'database-refused', fix: "Check the database's disk, and try again." },
];

/** Gives those errors a code and a fix. Others are the statement's own, and are left as they are. */
export function explainFault(error: unknown): unknown {
  const fault = FAULTS.find(({ state }) => sqlState(error)?.startsWith(state));
  if (!fault || error instanceof MatchloomError) return error;
  const { code, fix, lasting } = fault;
  const problem = `The database refused: ${(error as Error).message}.`;
  return new (lasting ? MatchloomError : TransientError)({ code, problem, fix, cause: error });
}
