import pg from 'pg';
import { InputError } from '../../../core/errors.js';

export interface Address {
  /** The server as messages name it: never with the password. */
  readonly place: string;
  readonly url: string;
  /** Under `sslmode=prefer`, the URL for a server that has no TLS. */
  readonly plainUrl?: string;
}

/**
 * pg takes every `sslmode` for `verify-full`, and warns that it will not always. So the mode is spelled out: `prefer` and
 * `verify-ca` mean what they do to psql, and `require` checks the certificate.
 */
export function readAddress(given: string): Address {
  const [, base, query = ''] = /^([^?]*)(?:\?(.*))?$/s.exec(given)!;
  const parameters = new URLSearchParams(query);
  const hosts = parameters.get('host') ?? /^[^/]*\/\/(?:[^/]*@)?([^/]*)/.exec(base)?.[1] ?? '';
  if (hosts.includes(',') && (parameters.has('host') || /^[^/]*\/\/[^/]*(\/[^@]*)?$/.test(base))) throw severalHosts();

  const mode = parameters.get('sslmode') ?? process.env.PGSSLMODE;
  const hasRoot = parameters.has('sslrootcert');
  const urlWith = (changes: Record<string, string>): string =>
    `${base}?${new URLSearchParams({ ...Object.fromEntries(parameters), ...changes }).toString()}`;

  if (mode === 'prefer' || mode === 'allow') {
    const tls = urlWith({ sslmode: hasRoot ? 'verify-ca' : 'require', uselibpqcompat: 'true' });
    return { place: placeOf(tls), url: tls, plainUrl: urlWith({ sslmode: 'disable' }) };
  }
  let url = given;
  if (mode === 'verify-ca' && hasRoot) url = urlWith({ sslmode: mode, uselibpqcompat: 'true' });
  else if ((mode === 'require' || mode === 'verify-ca') && !parameters.has('uselibpqcompat'))
    url = urlWith({ sslmode: 'verify-full' });
  return { place: placeOf(url), url };
}

function placeOf(connectionString: string): string {
  try {
    const { host, port, database } = new pg.Client({ connectionString });
    return `${host}:${port}/${database ?? ''}`;
  } catch (error) {
    // No cause: the parser's error holds the URL, password and all.
    const isFile = error instanceof Error && 'path' in error;
    throw new InputError({
      code: 'bad-database-url',
      problem: `The database URL cannot be used${isFile ? `: ${error.message}` : ''}.`,
      fix: 'Write it as postgres://user:password@host:5432/database, with special characters percent-encoded.',
    });
  }
}

function severalHosts(): InputError {
  return new InputError({
    code: 'bad-database-url',
    problem: 'The database URL names several hosts, and matchloom connects to only one.',
    fix: 'Give one name that always leads to the primary, by DNS or a proxy. After a failover, matchloom reconnects to it.',
  });
}
