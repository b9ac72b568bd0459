import { MatchloomError } from '../../core/errors.js';

/** The database cannot be reached, or went away. Trying again may help. */
export class UnreachableError extends MatchloomError {
  override readonly name: string = 'UnreachableError';
}

/** The five characters by which Postgres names an error, such as 23505. */
export function sqlState(error: unknown): string | undefined {
  return error instanceof Error && 'severity' in error && 'code' in error ? String(error.code) : undefined;
}

/** A lost connection, a deadlock, a lack of resources, a timeout or a restart: not the statement's own fault. */
export function isPassingFault(error: unknown): boolean {
  const cause = error instanceof MatchloomError ? error.cause : error;
  return error instanceof UnreachableError || /^(08|40|53|55P03|57|58)/.test(sqlState(cause) ?? '');
}

const FIXES: Record<string, string> = {
  '53100': "Free some space on the database's disk, and try again.",
  '53200': 'Give the database more memory, and try again.',
  '57014': "Raise statement_timeout for matchloom's role, and try again.",
  '42501': 'Connect as the role that owns the schema matchloom; to make that schema, it needs CREATE on the database.',
  '25006': 'Connect to the primary server, not to a read-only replica.',
};

/** Gives a fix to the errors that come from the database's circumstances. Others are left as they are. */
export function explainFault(error: unknown): unknown {
  const fix = FIXES[sqlState(error) ?? ''];
  if (!fix) return error;
  return new MatchloomError({
    code: 'database-refused',
    problem: `The database refused: ${(error as Error).message}.`,
    fix,
    cause: error,
  });
}
